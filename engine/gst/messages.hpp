// What radialfilter says on the bus.
#pragma once

#include <gst/gst.h>

#include <exception>
#include <radial/result.hpp>
#include <radial/run_report.hpp>
#include <string_view>

namespace radial::gst {

/// A "radial" element message with the frame's labels, if it has any.
void post_labels(GstElement* element, const Result& result);

/// A "radial-report" element message.
void post_report(GstElement* element, const RunReport& report);

void post_remark(GstElement* element, Severity severity, std::string_view text);
void post_error(GstElement* element, const std::exception& error);

}  // namespace radial::gst
