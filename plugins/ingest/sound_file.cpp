#include "plugins/ingest/sound_file.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <fstream>
#include <radial/error.hpp>

namespace radial::ingest {
namespace {

// Reads the samples from `start` to the end of the file, in the format that its header gave.
void reopen_without_header(SoundFile& sound, const std::filesystem::path& path, sf_count_t start) {
  SF_INFO raw = sound.info;
  raw.format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | (raw.format & SF_FORMAT_SUBMASK);
  SNDFILE* handle = sf_open(path.c_str(), SFM_READ, &raw);
  if (handle == nullptr) return;  // The samples are compressed.
  sound.handle.reset(handle);
  sf_command(handle, SFC_SET_RAW_START_OFFSET, &start, sizeof start);
  sf_seek(handle, 0, SEEK_SET);
}

// A stream's header gives 0 or the largest size. libsndfile reads the latter to the file's end.
void check_riff_size(SoundFile& sound, const std::filesystem::path& path) {
  constexpr int64_t kChunkHeader = 8;
  constexpr int64_t kUnknownSize = 0x7FFF'0000;
  constexpr int64_t kMostOtherBytes = 4096;  // Of a recorder's header, or a tag at the end.
  std::string head(kMostOtherBytes, '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), kMostOtherBytes);
  if (!head.starts_with("RIFF")) return;
  uint32_t riff_size = 0;
  head.copy(reinterpret_cast<char*>(&riff_size), sizeof riff_size, 4);
  const int64_t stated = riff_size + kChunkHeader;
  const auto size = static_cast<int64_t>(std::filesystem::file_size(path));
  const size_t empty_data = head.find(std::string_view("data\0\0\0\0", kChunkHeader));
  if (empty_data != head.npos && (stated != size || size > kMostOtherBytes)) {
    reopen_without_header(sound, path, static_cast<sf_count_t>(empty_data) + kChunkHeader);
  } else if (stated > size + kChunkHeader && stated < kUnknownSize) {
    sound.warning = fmt::format("it is cut short, at {} bytes of {}", size, stated);
  } else if (stated + kMostOtherBytes < size) {
    sound.warning = fmt::format("its header covers only {} bytes of {}", stated, size);
  }
}

}  // namespace

SoundFile open_sound(const std::filesystem::path& path) {
  SoundFile sound;
  sound.handle.reset(sf_open(path.c_str(), SFM_READ, &sound.info));
  if (!sound.handle) throw InputError(fmt::format("{}: {}", path.string(), sf_strerror(nullptr)));
  if (is_regular_file(path)) check_riff_size(sound, path);
  return sound;
}

}  // namespace radial::ingest
