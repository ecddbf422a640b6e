// The files of each format of export.
#pragma once

#include <string>
#include <vector>

#include "engine/export/chain.hpp"
#include "radial/exportable.hpp"

namespace radial {

struct Exported {
  std::vector<ExportedFile> files;
  std::string summary;
};

class CModel;

Exported c_files(const CModel& model, const Trace& golden);

/// Throws Error unless some node has a design, and each of the others has C for the host.
void require_rtl(const Chain& chain);
Exported rtl_files(const Chain& chain, const Trace& golden, const std::string& name);

/// Throws the Error that says why `vertex` stops an export.
[[noreturn]] void refuse_node(const Vertex& vertex, std::string_view reason);

}  // namespace radial
