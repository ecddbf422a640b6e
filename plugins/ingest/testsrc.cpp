#include <cmath>
#include <radial/plugin.hpp>
#include <random>
#include <string>

namespace radial::ingest {
namespace {

/// Each class is a triangle wave with its own period and its own level on each channel, in noise,
/// so that both single rows and windows can tell the classes apart.
class TestSrc final : public Source {
  static constexpr int64_t kRowsInTurn = 512;

  Output<Reals> out_{this, "out", "Labelled synthetic samples"};
  Param<int64_t> packets_{this, "packets", 100, "How many to make", {.min = 0}};
  Param<int> rows_{this, "rows", 32, "Rows a packet", {.min = 1, .max = 65536}};
  Param<int> channels_{this, "channels", 3, "Channels a row", {.min = 1, .max = 1024}};
  Param<int> classes_{
      this, "classes", 3, "Classes, which take turns of 512 rows", {.min = 1, .max = 1000}};
  Param<double> rate_{this, "rate", 100, "The sample rate", {.min = 1e-3, .unit = "Hz"}};
  Param<int> seed_{this, "seed", 1, "Of the noise", {.min = 0}};

  std::vector<Symbol> labels_;
  std::minstd_rand noise_;
  int64_t index_ = 0;

  void open(const Item& /*item*/) override {
    Format format{.kind = Kind::reals, .timed = true, .labelled = true, .rate = *rate_};
    for (int c = 1; c <= *channels_; ++c) format.channels.push_back({"ch" + std::to_string(c)});
    out_.set_format(std::move(format));
    labels_.clear();
    for (int k = 1; k <= *classes_; ++k) labels_.emplace_back("class" + std::to_string(k));
    noise_.seed(static_cast<uint32_t>(*seed_) + 1);
    index_ = 0;
  }

  bool read(Step& step) override {
    if (step.number() >= *packets_) return false;
    Reals& rows = step.write(out_);
    rows.width = out_.format().channels.size();
    for (int row = 0; row < *rows_; ++row, ++index_) {
      const size_t turn = static_cast<size_t>(index_ / kRowsInTurn) % labels_.size();
      const auto index = static_cast<double>(index_);
      rows.marks.push_back({.index = index_, .time = index / *rate_, .label = labels_[turn]});
      const double cycles = index * static_cast<double>(turn + 1) / 32;
      const double wave = std::abs(cycles - std::floor(cycles) - 0.5);
      for (size_t c = 0; c < rows.width; ++c) {
        const auto level = static_cast<double>((turn + c) % labels_.size());
        rows.values.push_back(level + wave + 0.1 * static_cast<double>(noise_()) / noise_.max());
      }
    }
    return step.number() + 1 < *packets_;
  }
};

}  // namespace

RADIAL_NODE(TestSrc, "testsrc", "Makes synthetic, labelled sensor samples");

}  // namespace radial::ingest
