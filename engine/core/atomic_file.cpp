#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <streambuf>
#include <utility>

#include "engine/core/leftovers.hpp"
#include "engine/core/replaceable.hpp"
#include "radial/error.hpp"
#include "radial/files.hpp"

namespace radial {

namespace fs = std::filesystem;

// Where the file system allows, the file has no name until it is complete, so a process that is
// killed leaves nothing behind. Elsewhere it grows under a hidden name.
class AtomicFile::State : public std::streambuf {
 public:
  explicit State(const fs::path& path) : path_(path) {
    struct stat old {};
    replaces_ = ::stat(path.c_str(), &old) == 0;
    direct_ = replaces_ && (!S_ISREG(old.st_mode) || is_inherited_stream(path));
    if (direct_) {
      descriptor_ = ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    } else {
      if (replaces_) path_ = fs::canonical(path);  // a link keeps pointing at the new file
      open_beside_target();
    }
    check(descriptor_ >= 0);
    if (replaces_ && !direct_) ::fchmod(descriptor_, old.st_mode & 0777);
  }

  ~State() override {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!hidden_.empty()) ::unlink(hidden_.c_str());
  }

  void write(std::string_view bytes) {
    sync();
    write_through(bytes);
    check_writes();
  }

  void commit(Survive survive) {
    sync();
    check_writes();
    if (direct_) return;
    if (survive == Survive::power_cut) check(::fsync(descriptor_) == 0);
    if (hidden_.empty()) {
      if (!replaces_ && link_as(path_)) return;
      check(link_as(hidden_ = hidden_name_for(path_)));
    }
    check(::close(std::exchange(descriptor_, -1)) == 0);
    check(::rename(hidden_.c_str(), path_.c_str()) == 0);
    hidden_.clear();
  }

  fs::path draft() const {
    if (direct_) return path_;
    return hidden_.empty() ? descriptor_path() : hidden_;
  }

  std::ostream stream{this};

 private:
  static constexpr size_t kBufferBytes = 1 << 16;

  void open_beside_target() {
    const fs::path folder = path_.has_parent_path() ? path_.parent_path() : ".";
    std::error_code error;
    fs::create_directories(folder, error);
    errno = error.value();
    check(!error);
    descriptor_ = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ >= 0) return;
    hidden_ = hidden_name_for(path_);
    descriptor_ =
        ::open(hidden_.c_str(), O_CREAT | O_TRUNC | O_NOFOLLOW | O_WRONLY | O_CLOEXEC, 0666);
  }

  fs::path descriptor_path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

  bool link_as(const fs::path& name) const {
    return ::linkat(AT_FDCWD, descriptor_path().c_str(), AT_FDCWD, name.c_str(),
                    AT_SYMLINK_FOLLOW) == 0;
  }

  void write_through(std::string_view bytes) {
    while (!bytes.empty() && write_error_ == 0) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written >= 0) {
        bytes.remove_prefix(size_t(written));
      } else if (errno != EINTR) {
        write_error_ = errno;
      }
    }
  }

  int sync() override {
    write_through({pbase(), size_t(pptr() - pbase())});
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    return write_error_ == 0 ? 0 : -1;
  }

  int_type overflow(int_type letter) override {
    sync();
    buffer_.resize(kBufferBytes);
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    if (write_error_ != 0) return traits_type::eof();
    return letter == traits_type::eof() ? 0 : sputc(char(letter));
  }

  void check_writes() const {
    errno = write_error_;
    check(write_error_ == 0);
  }

  void check(bool succeeded) const {
    if (succeeded) return;
    throw Error(
        fmt::format("cannot write {}: {}", path_.string(), std::generic_category().message(errno)));
  }

  fs::path path_;
  fs::path hidden_;
  std::string buffer_;
  int descriptor_ = -1;
  int write_error_ = 0;
  bool replaces_ = false;
  bool direct_ = false;
};

AtomicFile::AtomicFile(const fs::path& path) : state_(std::make_unique<State>(path)) {}
AtomicFile::~AtomicFile() = default;
void AtomicFile::write(std::string_view bytes) { state_->write(bytes); }
std::ostream& AtomicFile::stream() { return state_->stream; }
fs::path AtomicFile::draft() const { return state_->draft(); }
void AtomicFile::commit(Survive survive) { state_->commit(survive); }

}  // namespace radial
