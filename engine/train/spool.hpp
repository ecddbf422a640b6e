#pragma once

#include "engine/graph/resolve.hpp"
#include "radial/format.hpp"
#include "radial/options.hpp"
#include "radial/run_report.hpp"

namespace radial {

/// Records the live source `name` into a temporary file, until it ends or the user stops it, and
/// puts a source that replays the file in its place. Returns what the recording had to report.
/// `wish` is that of the source's consumers, which the recording goes without.
RunReport spool_source(Resolved& description, const std::string& name, const Wish& wish,
                       const Options& options);

}  // namespace radial
