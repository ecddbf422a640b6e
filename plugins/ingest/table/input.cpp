#include "plugins/ingest/table/input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace radial::table {
namespace {

class FileInput final : public Input {
 public:
  explicit FileInput(const std::string& path)
      : Input(path == "-" ? "stdin" : path), standard_(path == "-") {
    file_ = standard_ ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    struct stat status {};
    if (file_ < 0 || ::fstat(file_, &status) != 0) fail_with_errno();
    regular_ = S_ISREG(status.st_mode);
  }
  ~FileInput() override {
    if (!standard_) ::close(file_);
  }
  FileInput(const FileInput&) = delete;
  FileInput& operator=(const FileInput&) = delete;

  size_t read(std::span<char> buffer) override {
    while (true) {
      const ssize_t count = ::read(file_, buffer.data(), buffer.size());
      if (count >= 0) return static_cast<size_t>(count);
      if (errno != EINTR) fail_with_errno();
    }
  }

  bool live() const override { return !regular_; }

  bool wait(Patience patience) override {
    pollfd request{file_, POLLIN, 0};
    return regular_ || ::poll(&request, 1, static_cast<int>(patience.count())) > 0;
  }

  std::unique_ptr<Input> reopen() const override {
    return regular_ && !standard_ ? file_input(name()) : nullptr;
  }

 private:
  [[noreturn]] void fail_with_errno() const { fail(0, std::generic_category().message(errno)); }

  bool standard_;
  int file_ = -1;
  bool regular_ = false;
};

class MemoryInput final : public Input {
 public:
  MemoryInput(std::string name, std::string_view bytes) : Input(std::move(name)), bytes_(bytes) {}

  size_t read(std::span<char> buffer) override {
    const size_t count = bytes_.copy(buffer.data(), buffer.size(), position_);
    position_ += count;
    return count;
  }

  std::unique_ptr<Input> reopen() const override { return memory_input(name(), bytes_); }

 private:
  std::string_view bytes_;
  size_t position_ = 0;
};

}  // namespace

std::string Input::placed(size_t line, std::string_view message) const {
  return line == 0 ? fmt::format("{}: {}", name_, message)
                   : fmt::format("{}:{}: {}", name_, line, message);
}

void Input::fail(size_t line, std::string_view message) const {
  throw ReadError(placed(line, message));
}

std::unique_ptr<Input> file_input(const std::string& path) {
  return std::make_unique<FileInput>(path);
}

std::unique_ptr<Input> memory_input(std::string name, std::string_view bytes) {
  return std::make_unique<MemoryInput>(std::move(name), bytes);
}

}  // namespace radial::table
