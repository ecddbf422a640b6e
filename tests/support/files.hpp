// Where tests and benchmarks find their inputs, and where they may write.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace radial::test {

std::filesystem::path source_path(std::string_view relative);
std::filesystem::path build_path(std::string_view relative);

/// Whether RADIAL_DATA_DIR names the public data sets, which the repository does not hold.
bool has_reference_data();
std::filesystem::path data_path(std::string_view relative);

std::string read_bytes(const std::filesystem::path& file);

/// A fresh folder, removed with all that it holds.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ / name; }

  /// Writes a file, with any folders above it, and returns its full path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace radial::test
