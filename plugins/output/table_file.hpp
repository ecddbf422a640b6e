// Where tablesink's text goes.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <radial/files.hpp>
#include <string_view>

namespace radial::output {

class TableFile {
 public:
  /// "-" is standard output. A `live` file grows as results come, to be followed and to survive a
  /// crash; any other appears whole at commit().
  TableFile(const std::filesystem::path& path, bool live);
  ~TableFile();
  TableFile(const TableFile&) = delete;
  TableFile& operator=(const TableFile&) = delete;

  /// Holds nothing back.
  void write(std::string_view text);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::optional<AtomicFile> whole_;
  std::FILE* stream_ = nullptr;
};

}  // namespace radial::output
