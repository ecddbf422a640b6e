#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/export/chain.hpp"
#include "radial/c_stage.hpp"

namespace radial {

/// What a model's nodes offer in C, joined into pieces of source, and what that costs.
class CModel {
 public:
  /// Throws Error, naming the node, unless all of the chain can be exported.
  CModel(const Chain& model, std::string prefix, uint32_t most_rows);

  const Chain& chain;
  const std::string name;
  const uint32_t max_samples;

  bool takes_pictures() const { return chain.input().kind == Kind::image; }
  bool takes_whole_recordings() const;

  /// The reference files' texts, by name.
  std::map<std::string_view, std::string_view> sources() const;
  std::string includes() const;
  std::string members() const;
  /// Each stage's constants and functions, the last stage first.
  std::string definitions() const;
  /// The function of the stage at that place in the chain.
  std::string function(size_t stage) const { return stages_[stage].prefix + "run"; }
  /// Statements that end a recording, and leave what came of it in `outcome`.
  std::string endings() const;
  /// An expression that adds up the bytes of the constants, and what it must come to.
  std::pair<std::string, uint32_t> checksum() const;

  struct Footprint {
    size_t constants = 0;
    size_t code = 0;
    size_t state = 0;
    size_t stack = 0;
    size_t words_per_column = 0;
  };
  Footprint footprint() const;

 private:
  struct Stage {
    std::string prefix;  // what `$` stands for
    CStage c;
  };

  void add(const Vertex& vertex);
  std::string parameters(size_t stage) const;
  std::string expanded(size_t stage, std::string text) const;

  std::vector<Stage> stages_;
};

}  // namespace radial
