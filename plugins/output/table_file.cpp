#include "plugins/output/table_file.hpp"

#include <cerrno>
#include <radial/error.hpp>
#include <system_error>

namespace radial::output {

TableFile::TableFile(const std::filesystem::path& path, bool live) : path_(path) {
  if (path == "-") {
    stream_ = stdout;
  } else if (live) {
    std::error_code ignored;  // Opening will say what is wrong.
    create_directories(path.parent_path(), ignored);
    stream_ = std::fopen(path.c_str(), "we");
    if (stream_ == nullptr) fail();
  } else {
    whole_.emplace(path);
  }
}

TableFile::~TableFile() {
  if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
}

void TableFile::write(std::string_view text) {
  if (whole_) return whole_->write(text);
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size() ||
      std::fflush(stream_) != 0) {
    fail();
  }
}

void TableFile::commit() {
  if (whole_) whole_->commit();
}

void TableFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw Error("cannot write " + (path_ == "-" ? "standard output" : path_.string()) + ": " + cause);
}

}  // namespace radial::output
