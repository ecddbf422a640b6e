#include "plugins/features/picture/picture_recipe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plugins/common/grey.hpp"
#include "plugins/features/picture/tile_features.hpp"

namespace radial::features {
namespace {

// A whole picture is one tile.
class PictureExtractor : public Extractor {
 public:
  void open(const Packet& packet) override {
    tiles_ = std::get_if<Tiles>(&packet);
    colour_ = converter_.eight_bit(tiles_ != nullptr ? tiles_->image : std::get<Image>(packet));
    colour_.owner.reset();  // so that the frame's buffer can be reused as soon as its step ends
  }

 protected:
  Rect tile(size_t row) const {
    return tiles_ != nullptr ? tiles_->rects[row] : Rect{0, 0, colour_.width, colour_.height};
  }

  PixelConverter converter_;
  Image colour_;

 private:
  const Tiles* tiles_ = nullptr;
};

class FastPictureExtractor final : public PictureExtractor {
 public:
  explicit FastPictureExtractor(const TileDesign& design) : features_(design) {}

  void open(const Packet& packet) override {
    PictureExtractor::open(packet);
    grey_ = converter_.grey(colour_);
  }
  void extract(size_t row, int32_t* raw) override {
    features_.extract(colour_, grey_, tile(row), raw);
  }

 private:
  TileFeatures features_;
  Image grey_;
};

class ClockedPictureExtractor final : public PictureExtractor {
 public:
  ClockedPictureExtractor(const TileDesign& design, hw::sensor::Meter& meter)
      : unit_(design), meter_(meter) {
    if (meter.vcd != nullptr) unit_.probe(*meter.vcd);
  }

  void extract(size_t row, int32_t* raw) override {
    clock_tile(unit_, meter_, colour_, tile(row), raw);
  }
  int64_t gates() const override { return unit_.gates(); }
  int64_t memory_bytes() const override { return unit_.memory_bytes(); }

 private:
  hw::sensor::TileUnit unit_;
  hw::sensor::Meter& meter_;
};

class PictureRecipe final : public Recipe {
 public:
  explicit PictureRecipe(const TileDesign& design)
      : design_(design), names_(tile_feature_names(design)) {}

  const std::vector<std::string>& names() const override { return names_; }
  void check(const Format& format) const override {
    if (!shows_pictures(format))
      throw UsageError(
          fmt::format("kinds: these are for pictures, found {}", to_string(format.kind)));
  }
  void save(Record& /*record*/) const override {}  // the parameters say it all

  std::unique_ptr<Extractor> on_software() const override {
    return std::make_unique<FastPictureExtractor>(design_);
  }
  std::unique_ptr<Extractor> on_hardware(int /*lanes*/, hw::sensor::Meter& meter) const override {
    return std::make_unique<ClockedPictureExtractor>(design_, meter);
  }

 private:
  TileDesign design_;
  std::vector<std::string> names_;
};

}  // namespace

std::vector<FeatureKind> PictureOptions::default_kinds(const Format& format) {
  if (format.kind == Kind::tiles) return {FeatureKind::histograms, FeatureKind::hog};
  return {FeatureKind::subsample, FeatureKind::histograms, FeatureKind::colours, FeatureKind::hog};
}

std::unique_ptr<Recipe> PictureOptions::design(const std::vector<FeatureKind>& kinds,
                                               const Format& format) {
  if (!grid_.given()) grid_.set(8);
  if (!cells_.given()) cells_.set(format.kind == Kind::tiles ? 1 : 4);
  return load(kinds);
}

std::unique_ptr<Recipe> PictureOptions::load(const std::vector<FeatureKind>& kinds) const {
  if (!std::ranges::all_of(kinds, is_for_pictures)) {
    throw UsageError("kinds: for pictures, expected any of subsample, histograms, colours and hog");
  }
  if (!grid_.given() || !cells_.given()) throw Error("the model lacks 'grid' or 'cells'");
  const auto has = [&](FeatureKind kind) { return std::ranges::count(kinds, kind) > 0; };
  return std::make_unique<PictureRecipe>(
      TileDesign{.grid = has(FeatureKind::subsample) ? uint32_t(*grid_) : 0,
                 .cells = has(FeatureKind::hog) ? uint32_t(*cells_) : 0,
                 .histograms = has(FeatureKind::histograms),
                 .colours = has(FeatureKind::colours)});
}

}  // namespace radial::features
