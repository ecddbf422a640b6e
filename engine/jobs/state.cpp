#include "engine/jobs/state.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "engine/core/messages.hpp"
#include "engine/jobs/digest.hpp"

namespace radial {

namespace fs = std::filesystem;

namespace {

fs::path real_path(const fs::path& file) { return fs::weakly_canonical(fs::absolute(file)); }

// The nearest folder that exists decides whether the rest can be made.
bool can_create(fs::path folder) {
  while (::access(folder.c_str(), F_OK) != 0 && folder.has_relative_path())
    folder = folder.parent_path();
  return ::access(folder.c_str(), W_OK | X_OK) == 0 && fs::is_directory(folder);
}

fs::path user_state_folder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path(value != nullptr ? value : "");
  };
  for (const fs::path& base : {variable("XDG_STATE_HOME"), variable("HOME") / ".local/state"}) {
    if (base.is_absolute() && can_create(base / "radial")) return base / "radial";
  }
  return fs::absolute(".radial");  // a service or a container with no home
}

[[noreturn]] void fail_state(const fs::path& folder, int error) {
  throw Error(fmt::format("cannot keep the job's state in {}: {}; --state names another folder",
                          folder.string(), std::generic_category().message(error)));
}

// Polls, so that a stop request is seen. Returns the error, or 0.
int wait_for_lock(int descriptor, int operation, const Options& options) {
  constexpr std::chrono::milliseconds kBetweenTries{20};
  for (bool first = true; ::flock(descriptor, operation | LOCK_NB) != 0; first = false) {
    if (errno != EWOULDBLOCK) return errno;
    if (stop_requested(options)) return EINTR;
    if (first) say(options, Severity::note, "waiting for another run of this job to end");
    std::this_thread::sleep_for(kBetweenTries);
  }
  return 0;
}

}  // namespace

std::string job_digest(const fs::path& job_file) {
  return hex(Digester().add(real_path(job_file).native()).digest()).substr(0, 12);
}

fs::path state_folder(const fs::path& job_file, const JobOptions& options) {
  if (!options.state.empty()) return fs::absolute(options.state).lexically_normal();
  return user_state_folder() / (real_path(job_file).stem().string() + '-' + job_digest(job_file));
}

StateLock::StateLock(const fs::path& folder, Access access, const Options& options) {
  std::error_code not_made;
  fs::create_directories(folder, not_made);
  if (not_made) fail_state(folder, not_made.value());
  descriptor_ = ::open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail_state(folder, errno);

  const int error =
      wait_for_lock(descriptor_, access == Access::alone ? LOCK_EX : LOCK_SH, options);
  if (error == 0) return;
  ::close(descriptor_);
  if (error == EINTR) throw Error("interrupted");
  fail_state(folder, error);
}

StateLock::~StateLock() { ::close(descriptor_); }

fs::path Slot::file(std::string_view extension, const JobPart* part) const {
  if (part == nullptr) return fmt::format("{}{}", stem.string(), extension);
  return fmt::format("{}.{}-of-{}{}", stem.string(), part->index, part->count, extension);
}

std::vector<fs::path> Slot::files_of(std::string_view extension) const {
  std::vector<fs::path> found;
  std::ranges::copy_if(files, std::back_inserter(found),
                       [&](const fs::path& file) { return file.extension() == extension; });
  std::ranges::sort(found);
  return found;
}

StateIndex::StateIndex(fs::path folder) : folder_(std::move(folder)) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) {
    const std::string name = entry.path().filename();
    files_[name.substr(0, name.find('.'))].push_back(entry.path());
  }
}

Slot StateIndex::slot(const std::string& name) const {
  const auto found = files_.find(name);
  return {folder_ / name, found != files_.end() ? found->second : std::vector<fs::path>()};
}

}  // namespace radial
