// How every command that runs something begins and ends.
#pragma once

#include "engine/cli/commands.hpp"
#include "engine/cli/console.hpp"

namespace radial::cli {

Options options_for(const Arguments& arguments, Console& console);

/// Prints the results, writes the reports, and returns the exit status.
int conclude(const JobReport& report, const Arguments& arguments, Console& console);

}  // namespace radial::cli
