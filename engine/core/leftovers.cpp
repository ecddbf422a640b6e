#include "engine/core/leftovers.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>

namespace radial {

namespace fs = std::filesystem;

namespace {

// A hash, since the target's own name may be as long as a name can be.
std::string hidden_prefix(const fs::path& target) {
  return fmt::format(".radial-{:016x}", std::hash<std::string>{}(target.filename()));
}

}  // namespace

fs::path hidden_name_for(const fs::path& target) {
  static std::atomic<uint64_t> count = 0;
  return target.parent_path() /
         fmt::format("{}.{}-{}.part", hidden_prefix(target), ::getpid(), count++);
}

void Leftovers::remove_for(const fs::path& target) {
  std::error_code left_to_the_writer;
  const fs::path folder = target.parent_path();
  const auto [known, added] = folders_.try_emplace(folder);
  if (added) {
    for (const auto& entry : fs::directory_iterator(folder / ".", left_to_the_writer)) {
      if (entry.path().extension() == ".part")
        known->second.emplace(entry.path().stem().stem(), entry.path());
    }
  }
  if (known->second.empty()) return;
  const auto [first, last] = known->second.equal_range(hidden_prefix(target));
  for (auto each = first; each != last; ++each) fs::remove(each->second, left_to_the_writer);
}

}  // namespace radial
