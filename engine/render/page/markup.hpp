// The pieces of the report page. Each takes plain values and gives markup.
#pragma once

#include <string>
#include <string_view>

#include "radial/job_report.hpp"

namespace radial::page {

/// Any text as an element's content, or as an attribute's value between double quotes.
std::string escaped(std::string_view text);

/// "1.2 ms"
std::string duration(double seconds);

/// One figure, large.
std::string tile(std::string_view name, std::string_view value);

/// The nodes as boxes with their times and cycles, joined by their links.
std::string graph_figure(const RunReport& run);

/// The score against `cost` for each case, with the Pareto front, the bound and the pick.
std::string plot_figure(const JobReport& report, const std::string& cost);

/// A step's graph, its hardware chain, and each node's figures, tables and pictures.
std::string step_section(const StepReport& step, const JobReport& report);

}  // namespace radial::page
