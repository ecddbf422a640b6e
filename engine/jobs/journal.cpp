#include "engine/jobs/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <optional>
#include <string>

#include "radial/error.hpp"
#include "radial/files.hpp"

namespace radial {
namespace {

constexpr std::string_view kJournalHeader = "radial-journal 1";

std::optional<Digest> parse_entry(std::string_view line) {
  constexpr size_t kDigits = 16;  // a word
  Digest entry{};
  if (line.size() != kDigits * entry.size()) return std::nullopt;
  const char* next = line.data();
  for (uint64_t& word : entry) {
    if (std::from_chars(next, next + kDigits, word, 16).ptr != next + kDigits) return std::nullopt;
    next += kDigits;
  }
  return entry;
}

}  // namespace

std::vector<Digest> read_journals(std::span<const std::filesystem::path> files) {
  std::vector<Digest> entries;
  for (const std::filesystem::path& file : files) {
    std::ifstream stream(file);
    std::string line;
    if (!std::getline(stream, line) || line != kJournalHeader) continue;
    while (std::getline(stream, line)) {
      if (const std::optional<Digest> entry = parse_entry(line)) entries.push_back(*entry);
    }
  }
  std::ranges::sort(entries);
  return entries;
}

void write_journal(const std::filesystem::path& file, std::span<const Digest> entries) {
  AtomicFile journal(file);
  journal.stream() << kJournalHeader << '\n';
  for (const Digest& entry : entries) journal.stream() << hex(entry) << '\n';
  journal.commit();
}

JournalAppender::JournalAppender(std::filesystem::path file)
    : file_(std::move(file)), stream_(file_, std::ios::app) {}

void JournalAppender::add(const Digest& entry) {
  if (stream_ << hex(entry) << '\n' << std::flush) return;
  throw Error(
      fmt::format("cannot write {}: {}", file_.string(), std::generic_category().message(errno)));
}

}  // namespace radial
