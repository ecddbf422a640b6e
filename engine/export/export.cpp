#include "radial/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/export/c_model.hpp"
#include "engine/export/c_text.hpp"
#include "engine/export/folder.hpp"
#include "engine/export/formats.hpp"
#include "engine/export/golden.hpp"

namespace radial {
namespace {

// The reference sources' own names start with "radial_".
bool is_free_prefix(std::string_view name) {
  return !name.empty() && name == c_word(name) && (name[0] < '0' || name[0] > '9') &&
         !lower_case(name).starts_with("radial");
}

std::string export_name(const std::filesystem::path& model, const std::string& given) {
  if (is_free_prefix(given)) return given;
  if (!given.empty()) {
    throw UsageError(fmt::format(
        "name: expected a short C identifier that does not start with 'radial', found '{}'",
        given));
  }
  const std::string stem = lower_case(c_word(model.stem().native()));
  return is_free_prefix(stem) ? stem : c_word("model_" + stem);
}

Trace golden_trace(const Chain& chain, const ExportOptions& options, uint32_t max_samples) {
  const bool of_pictures = chain.input().kind == Kind::image;
  if (const Kind kind = chain.output().kind;
      kind != Kind::decisions && (!of_pictures || kind != Kind::image)) {
    refuse_node(chain.nodes().back(),
                fmt::format("expected the model to end in decisions or a picture, found {}",
                            to_string(kind)));
  }
  const Cases cases = of_pictures ? golden_pictures(chain, options.golden)
                                  : golden_recordings(chain, options.golden, max_samples);
  Trace trace = cases.empty() ? Trace(1) : chain.run(cases);
  if (trace.back().empty()) throw Error("the data for the golden vectors gives no result");
  return trace;
}

}  // namespace

void refuse_node(const Vertex& vertex, std::string_view reason) {
  throw Error(fmt::format("cannot export {} ({}): {}", name_in_model(vertex),
                          vertex.description.type, reason));
}

std::string export_model(const std::filesystem::path& model, const std::filesystem::path& folder,
                         const ExportOptions& options) {
  const std::string name = export_name(model, options.name);
  const Chain chain(model, options.settings);
  const uint32_t max_samples =
      options.max_samples.value_or(uint32_t(std::clamp(2 * sample_rate(chain), 1024.0, 1e6)));

  Exported exported;
  if (options.format == ExportFormat::c) {
    const CModel c_model(chain, name, max_samples);
    exported = c_files(c_model, golden_trace(chain, options, max_samples));
  } else {
    require_rtl(chain);
    exported = rtl_files(chain, golden_trace(chain, options, max_samples), name);
  }
  replace_export(folder, exported.files);
  return fmt::format("{}: {} files in {}\n{}", name, exported.files.size(), folder.string(),
                     exported.summary);
}

}  // namespace radial
