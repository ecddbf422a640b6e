// The models that the export is tried on, and a folder to try one in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace radial::test {

/// In bash, with $SAMPLES and $RADIAL_DATA_DIR.
struct ModelKind {
  std::string name;
  std::string training;    ///< What follows `radial train -o FILE`.
  std::string test_files;  ///< A pattern; empty for a model of pictures.
};

/// Between them, these use every part of the reference code.
std::vector<ModelKind> sensor_kinds();
std::vector<ModelKind> edge_kinds();
ModelKind kind_named(std::string_view name);

/// On the reference data.
ModelKind gas_kind();
ModelKind activity_kind();

inline constexpr std::string_view kStrictC =
    "-std=c99 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion "
    "-Wmissing-prototypes -Wcast-qual -Wundef -Werror";

/// Trains model.yaml in a fresh folder, and exports it as C to out/.
class Trial : public TempDir {
 public:
  explicit Trial(ModelKind model_kind);

  std::string run(std::string_view script) const { return must_run(script, path()); }
  Outcome attempt(std::string_view script) const { return shell(script, path()); }

  /// Builds out/model_host by the export's Makefile, with every warning an error.
  void build_for_host(std::string_view flags = "-O2") const;

  /// What Radial says of the test files, as the host program would print it.
  std::string radial_answers() const;

  /// The number in the export's summary that follows `words`.
  size_t stated(std::string_view words) const;

  const ModelKind kind;
  std::string summary;
};

}  // namespace radial::test
