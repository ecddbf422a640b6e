// Opens a sound file, even one whose recorder never went back to write its length.
#pragma once

#include <sndfile.h>

#include <filesystem>
#include <memory>
#include <string>

namespace radial::ingest {

struct SoundFile {
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle{nullptr, sf_close};
  SF_INFO info{};
  std::string warning;  ///< If the header and the file's size disagree.
};

/// Throws InputError.
SoundFile open_sound(const std::filesystem::path& path);

}  // namespace radial::ingest
