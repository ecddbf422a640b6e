// From a description as it was written to the one that runs.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "radial/description.hpp"
#include "radial/options.hpp"

namespace radial {

enum class Purpose : uint8_t {
  run,    ///< A learner with no model takes its shipped one.
  train,  ///< It starts empty, and a gate behind each source learns the channels.
};

struct Resolved : Description {
  std::vector<std::filesystem::path> files_read;  ///< Its YAML file and its models.
};

/// Expands models, applies the options' backend, sorts the nodes, checks each link's kinds, and
/// puts in a `digitize` where real values meet an integer port.
Resolved resolve(const Description& written, Purpose purpose, const Options& options);

/// The learners that have learned nothing yet.
std::set<std::string> untrained(const Description& resolved);

}  // namespace radial
