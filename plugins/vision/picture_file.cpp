#include "plugins/vision/picture_file.hpp"

#include <fmt/core.h>

#include <fstream>
#include <radial/error.hpp>
#include <radial/files.hpp>

#include "plugins/vision/codecs/choose.hpp"
#include "plugins/vision/opaque.hpp"
#include "plugins/vision/upright.hpp"

namespace radial::vision {
namespace {

constexpr uintmax_t kMaxFileBytes = uintmax_t{1} << 30;

std::string file_bytes(const std::filesystem::path& file) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw InputError(error.message());
  if (size == 0) throw InputError("the file is empty");
  if (size > kMaxFileBytes) throw InputError("the file is larger than the limit of 1 GiB");
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::streamsize(size))) {
    throw InputError(std::generic_category().message(errno));
  }
  return bytes;
}

StoredPicture decoded(std::string_view bytes) { return codec_that_reads(bytes).decode(bytes); }

std::string encoded(const Image& image, const std::filesystem::path& file) try {
  const std::string extension = file.extension();
  const Codec* codec = codec_that_writes(extension);
  if (codec == nullptr) throw Error("its name has no picture's extension");
  return codec->encode(image, extension);
} catch (const Error& error) {
  throw Error(fmt::format("cannot encode {}: {}", file.string(), error.what()));
}

}  // namespace

Image read_picture(const std::filesystem::path& file) try {
  const StoredPicture stored = decoded(file_bytes(file));
  return upright(opaque(stored.image), stored.exif);
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot read {}: {}", file.string(), error.what()));
} catch (const std::bad_alloc&) {
  throw InputError(fmt::format("cannot read {}: there is not enough memory", file.string()));
}

bool can_write_picture(const std::filesystem::path& file) {
  return codec_that_writes(file.extension()) != nullptr;
}

void write_picture(const Image& image, const std::filesystem::path& file) {
  const std::string bytes = encoded(image, file);
  AtomicFile out(file);
  out.write(bytes);
  out.commit();
}

}  // namespace radial::vision
