#include "engine/gst/messages.hpp"

#include <string>
#include <vector>

namespace radial::gst {
namespace {

// GStreamer refuses text that is not UTF-8, and a label or a path may be any bytes.
gchar* valid_text(std::string_view text) {
  return g_utf8_make_valid(text.data(), gssize(text.size()));
}

GstStructure* label_structure(const Label& label) {
  g_autofree gchar* name = valid_text(label.name);
  const std::string status(to_string(label.status));
  GstStructure* fields = gst_structure_new(
      "label", "label", G_TYPE_STRING, name, "status", G_TYPE_STRING, status.c_str(), "distance",
      G_TYPE_UINT, guint{label.distance}, "novelty", G_TYPE_DOUBLE, label.novelty, nullptr);
  if (const auto& area = label.area) {
    gst_structure_set(fields, "x", G_TYPE_INT, area->x, "y", G_TYPE_INT, area->y, "width",
                      G_TYPE_INT, area->width, "height", G_TYPE_INT, area->height, nullptr);
  }
  return fields;
}

void post_structure(GstElement* element, GstStructure* fields) {
  gst_element_post_message(element, gst_message_new_element(GST_OBJECT(element), fields));
}

void post_text(GstElement* element, GstMessageType type, GQuark domain, gint code,
               std::string_view text) {
  gst_element_message_full(element, type, domain, code, valid_text(text), nullptr, "radialfilter",
                           "radialfilter", 0);
}

}  // namespace

void post_labels(GstElement* element, const Result& result) {
  const std::vector<Label> labels = result.labels();
  if (labels.empty()) return;
  GValue list = G_VALUE_INIT;
  gst_value_array_init(&list, guint(labels.size()));
  for (const Label& label : labels) {
    GValue entry = G_VALUE_INIT;
    g_value_take_boxed(g_value_init(&entry, GST_TYPE_STRUCTURE), label_structure(label));
    gst_value_array_append_and_take_value(&list, &entry);
  }
  const std::optional<int64_t> start = result.time().start;
  GstStructure* fields =
      gst_structure_new("radial", "frame", G_TYPE_INT64, gint64{result.number()}, "timestamp",
                        G_TYPE_UINT64, start ? GstClockTime(*start) : GST_CLOCK_TIME_NONE, nullptr);
  gst_structure_take_value(fields, "labels", &list);
  post_structure(element, fields);
}

void post_report(GstElement* element, const RunReport& report) {
  post_structure(element, gst_structure_new("radial-report", "json", G_TYPE_STRING,
                                            report.json().c_str(), nullptr));
}

void post_remark(GstElement* element, Severity severity, std::string_view text) {
  post_text(element, severity == Severity::note ? GST_MESSAGE_INFO : GST_MESSAGE_WARNING,
            GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED, text);
}

void post_error(GstElement* element, const std::exception& error) {
  if (dynamic_cast<const UsageError*>(&error) != nullptr) {
    post_text(element, GST_MESSAGE_ERROR, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
              error.what());
  } else {
    post_text(element, GST_MESSAGE_ERROR, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED, error.what());
  }
}

}  // namespace radial::gst
