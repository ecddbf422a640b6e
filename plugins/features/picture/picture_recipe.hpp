// The features of tiles and of whole pictures, as the node sees them.
#pragma once

#include <radial/node.hpp>

#include "plugins/features/kind.hpp"
#include "plugins/features/recipe.hpp"

namespace radial::features {

inline bool shows_pictures(const Format& format) {
  return format.kind == Kind::image || format.kind == Kind::tiles;
}

/// The node's parameters that concern pictures.
class PictureOptions {
 public:
  explicit PictureOptions(Node* node) : node_(node) {}

  /// A tile is a patch of texture, where nothing has a place; a whole picture has a layout.
  static std::vector<FeatureKind> default_kinds(const Format& format);

  /// Settles the parameters that were left open, so that a model stores them.
  std::unique_ptr<Recipe> design(const std::vector<FeatureKind>& kinds, const Format& format);
  std::unique_ptr<Recipe> load(const std::vector<FeatureKind>& kinds) const;

 private:
  Node* node_;
  Param<int> grid_{node_,
                   "grid",
                   std::nullopt,
                   "Mean greys a side, for subsample; by default 8",
                   {.min = 1, .max = 32}};
  Param<int> cells_{node_,
                    "cells",
                    std::nullopt,
                    "Cells a side, for hog; by default 1 in a tile and 4 in a whole picture",
                    {.min = 1, .max = 16}};
};

}  // namespace radial::features
