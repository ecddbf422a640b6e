#include "plugins/ingest/sound_file.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <fstream>
#include <radial/error.hpp>

namespace radial::ingest {
namespace {

constexpr int64_t kChunkHeader = 8;  // A name and a size.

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

uint32_t size_at(std::string_view head, size_t place) {
  uint32_t size = 0;
  head.copy(reinterpret_cast<char*>(&size), sizeof size, place);
  return size;
}

// Where the samples start if their chunk claims to be empty, and otherwise 0.
size_t start_of_empty_data(std::string_view head) {
  constexpr size_t kFirstChunk = 12;
  for (size_t at = kFirstChunk; at + kChunkHeader <= head.size();) {
    const size_t size = size_at(head, at + 4);
    if (head.substr(at).starts_with("data")) return size == 0 ? at + kChunkHeader : 0;
    at += kChunkHeader + size + size % 2;
  }
  return 0;
}

// A stream's header gives 0 or the largest size. libsndfile reads the latter to the file's end.
void check_riff_size(SoundFile& sound, const std::filesystem::path& path) {
  constexpr int64_t kUnknownSize = 0x7FFF'0000;
  constexpr int64_t kMostOtherBytes = 4096;  // Of a recorder's header, or a tag at the end.
  std::string head(kMostOtherBytes, '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), kMostOtherBytes);
  if (!head.starts_with("RIFF")) return;
  const int64_t stated = size_at(head, 4) + kChunkHeader;
  const auto size = static_cast<int64_t>(std::filesystem::file_size(path));
  const size_t start = start_of_empty_data(head);
  if (start > 0 && (stated != size || size > kMostOtherBytes)) {
    reopen_without_header(sound, path, static_cast<sf_count_t>(start));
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
