// The hidden files in which AtomicFile's output waits for its name.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace radial {

/// A new name beside `target`, which says whose it is.
std::filesystem::path hidden_name_for(const std::filesystem::path& target);

/// Removes the hidden files that killed processes left. Each folder is listed once.
class Leftovers {
 public:
  /// Only for a file that nothing else is writing.
  void remove_for(const std::filesystem::path& target);

 private:
  using ByPrefix = std::multimap<std::string, std::filesystem::path>;
  std::map<std::string, ByPrefix> folders_;
};

}  // namespace radial
