// Finding input files, and writing output files safely.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <ostream>
#include <span>
#include <string_view>
#include <vector>

#include "radial/item.hpp"

namespace radial {

/// The files that `location` names, in natural order: one file, a pattern (`*`, `?`, `[]`, and `**`
/// for any depth), or every file below a folder that has one of `extensions` (".csv", in any
/// letter case). Hidden files match only when spelled out. Throws Error if there is none.
std::vector<Item> find_items(const std::filesystem::path& location,
                             std::span<const std::string_view> extensions);

/// Fills in `{stem}` (the file's name without its extension), `{name}` (that, below the folder
/// searched), `{folder}` (the name of the file's folder), `{index}` and `{frame}`.
std::filesystem::path output_path(const std::filesystem::path& pattern, const Item& item,
                                  int64_t frame = 0);

/// Whether `pattern` gives each item a file of its own.
bool names_each_item(const std::filesystem::path& pattern);

/// A file that appears whole at commit(), or not at all. Folders above it are created. A device or
/// a pipe, such as /dev/null, is written directly.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// Unbuffered, so write in large pieces. Throws Error, on a full disk for one.
  void write(std::string_view bytes);
  /// A buffered way to the same file; commit() reports its errors.
  std::ostream& stream();
  /// For a library that takes only a file's name: where it may write, within this process, until
  /// commit().
  std::filesystem::path draft() const;

  enum class Survive : uint8_t { crash, power_cut };
  void commit(Survive survive = Survive::crash);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace radial
