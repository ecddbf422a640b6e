#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace radial::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(RADIAL_SOURCE_DIR) / relative; }
fs::path build_path(std::string_view relative) { return fs::path(RADIAL_BUILD_DIR) / relative; }

bool has_reference_data() {
  const char* folder = std::getenv("RADIAL_DATA_DIR");
  return folder != nullptr && *folder != '\0';
}

fs::path data_path(std::string_view relative) {
  if (!has_reference_data()) throw std::runtime_error("RADIAL_DATA_DIR is not set");
  return fs::absolute(std::getenv("RADIAL_DATA_DIR")) / relative;
}

std::string read_bytes(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return bytes.str();
}

TempDir::TempDir() {
  std::string pattern = fs::temp_directory_path() / "radial-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempDir::write(std::string_view name, std::string_view bytes) const {
  const fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace radial::test
