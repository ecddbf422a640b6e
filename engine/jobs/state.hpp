// The folder in which a job remembers its work.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "radial/job.hpp"

namespace radial {

/// Twelve hex digits that stand for a job's file, by whichever path it is reached.
std::string job_digest(const std::filesystem::path& job_file);

/// The options' folder, or else the default one for this job's file. Nothing is created.
std::filesystem::path state_folder(const std::filesystem::path& job_file,
                                   const JobOptions& options);

/// Creates the folder and keeps other runs of the job out of it, until this object or its process
/// ends. It waits for them first.
class StateLock {
 public:
  enum class Access : uint8_t { alone, with_other_parts };

  StateLock(const std::filesystem::path& folder, Access access, const Options& options);
  ~StateLock();
  StateLock(const StateLock&) = delete;
  StateLock& operator=(const StateLock&) = delete;

 private:
  int descriptor_ = -1;
};

/// The files of one task: SLOT.result and SLOT.journal, and SLOT.PART.* from a cluster's workers,
/// which cannot safely append to one file over a network.
struct Slot {
  std::filesystem::path stem;
  std::vector<std::filesystem::path> files;  ///< That were there when the run began.

  std::filesystem::path file(std::string_view extension, const JobPart* part = nullptr) const;
  std::vector<std::filesystem::path> files_of(std::string_view extension) const;
};

inline constexpr std::string_view kResultExtension = ".result";
inline constexpr std::string_view kJournalExtension = ".journal";

/// One listing of the folder, which may be absent.
class StateIndex {
 public:
  explicit StateIndex(std::filesystem::path folder);
  Slot slot(const std::string& name) const;

 private:
  std::filesystem::path folder_;
  std::map<std::string, std::vector<std::filesystem::path>> files_;
};

}  // namespace radial
