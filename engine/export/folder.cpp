#include "engine/export/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <fstream>
#include <list>
#include <map>

#include "radial/error.hpp"
#include "radial/files.hpp"

namespace radial {
namespace {

constexpr const char* kExportList = ".radial-export";

using Checksums = std::map<std::string, uint32_t>;  // by path

uint32_t crc_of(std::string_view text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return crc.checksum();
}

bool has_crc(const std::filesystem::path& file, uint32_t crc) {
  if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(file))) return false;
  std::ifstream in(file, std::ios::binary);
  return crc_of(std::string(std::istreambuf_iterator<char>(in), {})) == crc;
}

bool stays_inside(const std::filesystem::path& path) {
  return path.is_relative() && std::ranges::count(path, "..") == 0;
}

Checksums earlier_export(const std::filesystem::path& folder) {
  Checksums files;
  std::ifstream list(folder / kExportList);
  list.imbue(std::locale::classic());
  uint32_t crc = 0;
  for (std::string path; list >> std::hex >> crc >> path;) {
    if (stays_inside(path)) files.emplace(path, crc);
  }
  return files;
}

void require_unedited(const std::filesystem::path& folder, const Checksums& earlier,
                      const Checksums& next) {
  Checksums touched = next;
  touched.insert(earlier.begin(), earlier.end());
  for (const auto& [path, crc] : touched) {
    const std::filesystem::path file = folder / path;
    if (!std::filesystem::exists(std::filesystem::symlink_status(file)) || has_crc(file, crc))
      continue;
    const bool listed = earlier.contains(path);
    if (listed && has_crc(file, earlier.at(path))) continue;
    throw UsageError(
        fmt::format("refusing to replace {}, which {}; move it, or name another folder",
                    file.string(), listed ? "was changed after its export" : "no export wrote"));
  }
}

// With the folders that this leaves empty.
void remove_exported(const std::filesystem::path& folder, std::filesystem::path path) {
  std::filesystem::remove(folder / path);
  std::error_code not_empty;
  while (path.has_parent_path()) {
    path = path.parent_path();
    if (!std::filesystem::is_symlink(folder / path))
      std::filesystem::remove(folder / path, not_empty);
  }
}

}  // namespace

void replace_export(const std::filesystem::path& folder, std::span<const ExportedFile> files) {
  if (folder.empty() || (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder)))
    throw UsageError(fmt::format("expected a folder to export to, found '{}'", folder.string()));
  Checksums next;
  std::string list;
  for (const ExportedFile& file : files) {
    const uint32_t crc = crc_of(file.text);
    if (!next.emplace(file.path, crc).second)
      throw Error(fmt::format("two nodes would both write {}", file.path));
    list += fmt::format("{:08x} {}\n", crc, file.path);
  }
  const Checksums earlier = earlier_export(folder);
  require_unedited(folder, earlier, next);

  std::list<AtomicFile> written;  // all of them first: a full disk then leaves the old export whole
  for (const ExportedFile& file : files) written.emplace_back(folder / file.path).write(file.text);
  AtomicFile new_list(folder / kExportList);
  new_list.write(list);
  for (AtomicFile& file : written) file.commit();
  for (const auto& [path, crc] : earlier) {
    if (!next.contains(path)) remove_exported(folder, path);
  }
  new_list.commit();  // last: if this run is cut short, running it again finishes the job
}

}  // namespace radial
