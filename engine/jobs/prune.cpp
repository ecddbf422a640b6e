#include "engine/jobs/prune.hpp"

#include <fmt/core.h>
#include <sys/time.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <set>

#include "engine/jobs/digest.hpp"
#include "radial/files.hpp"

namespace radial {
namespace {

namespace fs = std::filesystem;

constexpr size_t kVariantsKept = 8;        // however old: for a job that runs once a quarter
constexpr std::chrono::days kKeptFor{30};  // however many: longer than a cluster's queue
constexpr std::string_view kListExtension = ".slots";

std::string list_prefix(const JobFile& job) { return job_digest(job.path) + '-'; }

std::vector<fs::path> lists_in(const fs::path& folder) {
  std::vector<fs::path> lists;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == kListExtension) lists.push_back(entry.path());
  }
  return lists;
}

std::set<fs::path> expired_among(const std::vector<fs::path>& lists, const std::string& prefix) {
  std::vector<std::pair<fs::file_time_type, fs::path>> uses;
  for (const fs::path& list : lists) {
    if (list.filename().native().starts_with(prefix))
      uses.emplace_back(fs::last_write_time(list), list);
  }
  std::ranges::sort(uses, std::greater());
  std::set<fs::path> expired;
  for (size_t rank = kVariantsKept; rank < uses.size(); ++rank) {
    // Against the latest use, so that both times are by the file server's clock.
    if (uses[0].first - uses[rank].first > kKeptFor) expired.insert(uses[rank].second);
  }
  return expired;
}

}  // namespace

void note_variant(const Schedule& schedule) {
  std::string slots;
  for (const std::vector<Task>& tasks : schedule.plan.steps) {
    for (const Task& task : tasks) slots += task.slot + '\n';
  }
  const fs::path file =
      schedule.state / fmt::format("{}{:.16}{}", list_prefix(schedule.job),
                                   hex(Digester().add(slots).digest()), kListExtension);
  if (::utimes(file.c_str(), nullptr) == 0) return;
  AtomicFile list(file);
  list.write(slots);
  list.commit();
}

void prune_variants(const Schedule& schedule) {
  const std::vector<fs::path> lists = lists_in(schedule.state);
  const std::set<fs::path> expired = expired_among(lists, list_prefix(schedule.job));
  if (expired.empty()) return;

  std::set<std::string> idle;
  std::set<std::string> in_use;
  for (const fs::path& list : lists) {
    std::ifstream slots(list);
    for (std::string slot; slots >> slot;) (expired.contains(list) ? idle : in_use).insert(slot);
  }
  const StateIndex index(schedule.state);
  std::error_code stays;  // what cannot be removed costs only its room
  for (const std::string& slot : idle) {
    if (in_use.contains(slot)) continue;
    for (const fs::path& file : index.slot(slot).files) fs::remove(file, stays);
  }
  for (const fs::path& list : expired) fs::remove(list, stays);  // last, in case this is cut short
}

}  // namespace radial
