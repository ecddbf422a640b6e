// The items that a task has finished.
//
// Version 1 is text: the line "radial-journal 1", then a line of 32 hex digits for each item, the
// digest of its recipe, inputs and outputs. An item is finished if its digest, taken now, is there.
// So a line that a crash cut short, or one about files that have changed since, is simply no match.
#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

#include "engine/jobs/digest.hpp"

namespace radial {

/// The entries of all the files, sorted. A file of an unknown version has none.
std::vector<Digest> read_journals(std::span<const std::filesystem::path> files);

/// Replaces the file atomically.
void write_journal(const std::filesystem::path& file, std::span<const Digest> entries);

/// Adds to a file that write_journal() began. Each entry is with the system before add() returns.
class JournalAppender {
 public:
  explicit JournalAppender(std::filesystem::path file);
  void add(const Digest& entry);

 private:
  std::filesystem::path file_;
  std::ofstream stream_;
};

}  // namespace radial
