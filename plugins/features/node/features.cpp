#include <algorithm>
#include <radial/plugin.hpp>

#include "plugins/common/areas.hpp"
#include "plugins/common/hardware_clock.hpp"
#include "plugins/features/node/export_c.hpp"
#include "plugins/features/picture/picture_recipe.hpp"
#include "plugins/features/scaling.hpp"
#include "plugins/features/signal/signal_recipe.hpp"

namespace radial::features {

class Features final : public Learner, public ExportsC {
  Input<Windows, Codes, Tiles, Image> in_{
      this, "in", "Windows, tiles, pictures, or rows that are each a set of points"};
  Output<Codes> out_{this, "out", "A vector of 12-bit features for each"};
  Choices<FeatureKind> kinds_{this,
                              "kinds",
                              {{"statistics", FeatureKind::statistics},
                               {"correlations", FeatureKind::correlations},
                               {"bands", FeatureKind::bands},
                               {"mel", FeatureKind::mel},
                               {"cepstra", FeatureKind::cepstra},
                               {"points", FeatureKind::points},
                               {"subsample", FeatureKind::subsample},
                               {"histograms", FeatureKind::histograms},
                               {"colours", FeatureKind::colours},
                               {"hog", FeatureKind::hog}},
                              "The kinds of feature; by default those that suit the input"};
  SignalOptions signal_{this};
  PictureOptions picture_{this};
  BackendChoice backend_{this};
  HardwareClock clock_{this};
  Param<int> lanes_{this,
                    "lanes",
                    8,
                    "Frequencies that the hardware works on at once",
                    {.min = 1, .max = 512, .role = Role::runtime}};

  struct Chip {
    hw::sensor::ScalingUnit scaling;
    hw::sensor::Meter meter;
    int lanes = 0;
    std::unique_ptr<Extractor> extractor;
  };

  /// A worker's own. It holds the recipe, so that it cannot mistake a later one for it.
  struct Scratch {
    std::shared_ptr<const Recipe> recipe;
    std::unique_ptr<Extractor> extractor;
    std::vector<int32_t> raw;
    Origins whole_picture;
  };

  std::shared_ptr<const Recipe> recipe_;
  Scaling scaling_;
  VectorScaling vector_scaling_;
  std::optional<RowSample<int32_t>> sample_;
  std::optional<Chip> chip_;

  size_t width() const { return recipe_->names().size(); }

  void prepare() override {
    require_fitted();
    in_.wish_for({.use = RowUse::coordinates});
  }

  bool for_pictures() const { return std::ranges::any_of(*kinds_, is_for_pictures); }

  void design(const Format& format) {
    const bool pictures = shows_pictures(format);
    if (!kinds_.given())
      kinds_.set(pictures ? PictureOptions::default_kinds(format)
                          : SignalOptions::default_kinds(format));
    recipe_ = pictures || for_pictures() ? picture_.design(*kinds_, format)
                                         : signal_.design(*kinds_, format);
  }

  void negotiate() override {
    Format format = in_.format();
    if (!recipe_) design(format);
    recipe_->check(format);
    vector_scaling_ = VectorScaling(scaling_);
    if (format.kind == Kind::windows) format.rate = format.hop > 0 ? format.rate / format.hop : 0;
    if (format.kind == Kind::image) format.timed = format.rate > 0;
    format.labelled |= format.kind == Kind::image;
    format.kind = Kind::codes;
    format.named = true;
    format.bits = RADIAL_FEATURE_BITS;
    format.length = format.hop = 0;
    format.channels.clear();
    for (const std::string& name : recipe_->names())
      format.channels.push_back({.name = name, .step = 0});
    out_.set_format(std::move(format));
  }

  Ordering ordering() const override {
    return backend_.hardware() || fitting() ? Ordering::in_sequence : Ordering::any;
  }

  std::pair<const Packet&, const Origins&> input(Step& step) const {
    const Packet& packet = step.read<Packet>(in_);
    const auto origins_of = [&]<class T>(const T& content) -> const Origins& {
      if constexpr (std::is_same_v<T, Image>) {
        Origins& row = scratch(step).whole_picture;
        row.marks = {frame_mark(step)};
        row.areas = {area_in_frame(step, content, {0, 0, content.width, content.height})};
        return row;
      } else {
        return content;
      }
    };
    return {packet, std::visit(origins_of, packet)};
  }

  /// A window or point set with no value at all has no features either.
  static bool is_blank(const Packet& packet, size_t row) {
    const auto blank = [](std::span<const int16_t> codes) {
      return radial_is_blank(codes.data(), codes.size()) != 0;
    };
    if (const auto* windows = std::get_if<Windows>(&packet)) return blank(windows->window(row));
    const auto* point_sets = std::get_if<Codes>(&packet);
    return point_sets != nullptr && blank(point_sets->row(row));
  }

  Scratch& scratch(Step& step) const {
    Scratch& own = step.scratch<Scratch>(*this);
    if (own.recipe != recipe_)
      own = {recipe_, recipe_->on_software(), std::vector<int32_t>(width())};
    return own;
  }

  Chip& chip() {
    if (!chip_) chip_ = {make_scaling_unit(scaling_)};
    if (std::exchange(chip_->lanes, *lanes_) != *lanes_) {
      chip_->meter.vcd = clock_.start_trace();  // a trace ends with the units that it probes
      chip_->extractor = recipe_->on_hardware(*lanes_, chip_->meter);
    }
    return *chip_;
  }

  void process(Step& step) override {
    const auto [packet, origins] = input(step);
    if (origins.rows() == 0) return;
    Codes& codes = step.write(out_);
    codes.copy_origins(origins);
    codes.width = width();
    codes.values.resize(origins.rows() * width());
    Scratch& own = scratch(step);
    Extractor& extractor = backend_.hardware() ? *chip().extractor : *own.extractor;
    extractor.open(packet);
    for (size_t row = 0; row < origins.rows(); ++row) {
      if (backend_.hardware()) {
        const int64_t start = chip_->meter.cycles;
        extractor.extract(row, own.raw.data());
        scale_row(chip_->scaling, own.raw, chip_->meter, codes.row(row).data());
        chip_->meter.note_latency(chip_->meter.cycles - start);
      } else {
        extractor.extract(row, own.raw.data());
        vector_scaling_.scale_row(own.raw, codes.row(row).data());
      }
      if (is_blank(packet, row)) std::ranges::fill(codes.row(row), kMissingCode);
    }
  }

  void finish() override { clock_.finish(); }

  void observe(Step& step) override {
    const auto [packet, origins] = input(step);
    if (origins.rows() == 0) return;
    Scratch& own = scratch(step);
    own.extractor->open(packet);
    for (size_t row = 0; row < origins.rows(); ++row) {
      own.extractor->extract(row, own.raw.data());
      if (is_blank(packet, row)) continue;
      if (!sample_) sample_.emplace(width());
      sample_->offer(own.raw);
    }
  }

  void fit(const Progress& /*progress*/) override {
    if (!sample_)
      throw Error(
          "there is nothing to learn from: is the window larger than the input, or every value "
          "missing?");
    scaling_ = learn_scaling(*sample_, width());
    vector_scaling_ = VectorScaling(scaling_);
    sample_.reset();
  }

  void save(Record& record) const override {
    recipe_->save(record);
    record.put_texts("names", recipe_->names());
    save_column(record, "centre", &radial_scale::centre);
    save_column(record, "gain", &radial_scale::gain);
    save_column(record, "shift", &radial_scale::shift);
  }

  template <class T>
  void save_column(Record& record, const char* name, T radial_scale::*member) const {
    std::vector<T> column;
    for (const radial_scale& scale : scaling_) column.push_back(scale.*member);
    record.put_numbers(name, column);
  }

  void load(const Record& record) override {
    recipe_ = for_pictures() ? picture_.load(*kinds_) : signal_.load(*kinds_, record);
    if (record.texts("names") != recipe_->names()) {
      throw Error("the model's 'names' are not the features that its parameters give");
    }
    const auto centre = record.numbers<int32_t>("centre", width());
    const auto gain = record.numbers<int16_t>("gain", width());
    const auto shift = record.numbers<int16_t>("shift", width(), {1, 40});
    scaling_.clear();
    for (size_t at = 0; at < width(); ++at) scaling_.push_back({centre[at], gain[at], shift[at]});
  }

  void export_c(CStage& stage) const override {
    recipe_->export_c(stage);
    scaling_c(scaling_, in_.format().channels.size(), stage);
  }

  void report(Report& report) const override {
    if (recipe_) report.add("features", width());
    if (!chip_) return;
    report.hardware = {
        .cycles = chip_->meter.cycles,
        .clock_hz = clock_.hertz(),
        .latency_cycles = chip_->meter.worst_latency,
        .gates = chip_->extractor->gates() + hw::sensor::ScalingUnit::kGates,
        .memory_bytes = chip_->extractor->memory_bytes() + chip_->scaling.memory_bytes()};
  }
};

RADIAL_NODE(Features, "features",
            "Describes each window, tile, picture or point set by a vector of features");

}  // namespace radial::features
