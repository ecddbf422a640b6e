// Training and scoring through the engine, as the command line does it.
#pragma once

#include <fmt/core.h>

#include <radial/radial.hpp>
#include <string>

#include "tests/support/files.hpp"

namespace radial::rbfnn::test {

using radial::test::source_path;
using radial::test::TempDir;

inline std::string images(const std::string& location) {
  return fmt::format("imagesrc location='{}'", location);
}

/// `teacher` is a node that makes the targets from the photos, or a source of masks.
inline std::string with_targets(const std::string& photos, const std::string& chain,
                                const std::string& teacher) {
  return fmt::format("{} name=i ! {} name=last {} {} ! last.target", images(photos), chain,
                     teacher.starts_with("imagesrc") ? "" : "i. !", teacher);
}

inline RunReport train_edges(const std::string& model, const std::string& photos,
                             const std::string& settings, const std::string& teacher) {
  return radial::train(Description::parse(with_targets(photos, "rbfnn " + settings, teacher)),
                       model);
}

inline NodeReport score_edges(const std::string& photos, const std::string& detector,
                              const std::string& teacher, int tolerance = 0) {
  const std::string chain = fmt::format("{} ! score tolerance={}", detector, tolerance);
  return Pipeline::parse(with_targets(photos, chain, teacher)).run().node("last");
}

inline std::string model_at(const std::string& file) { return "model location='" + file + "'"; }

}  // namespace radial::rbfnn::test
