#include <fmt/core.h>

#include <numeric>
#include <radial/plugin.hpp>

#include "plugins/common/item_labels.hpp"
#include "plugins/ingest/sound_file.hpp"

namespace radial::ingest {
namespace {

constexpr const char* kSoundExtensions = ".wav .flac .ogg .opus .mp3 .aif .aiff";

class WavSrc final : public Source {
  static constexpr sf_count_t kFramesInPacket = 4096;

  Output<Reals> out_{this, "out", "Samples, with full scale at 1"};
  Param<Path> location_{
      this, "location", std::nullopt, "A file, a pattern or a folder", {.required = true}};
  ItemLabels item_labels_{this};
  Param<bool> mono_{this, "mono", true,
                    "Averages a file's channels into one, so that mono and stereo files mix"};

  SoundFile sound_;
  int64_t index_ = 0;
  int64_t rows_ = 0;

  void prepare() override { item_labels_.check(); }

  std::vector<Item> items() override { return item_labels_.find(*location_, kSoundExtensions); }

  void open(const Item& item) override {
    index_ = 0;
    sound_ = open_sound(item.path);
    if (!sound_.warning.empty()) warn(fmt::format("{}: {}", item.path.string(), sound_.warning));
    Format format{.kind = Kind::reals,
                  .timed = true,
                  .labelled = !item.label.empty(),
                  .rate = static_cast<double>(sound_.info.samplerate)};
    for (int c = 1; c <= (*mono_ ? 1 : sound_.info.channels); ++c) {
      format.channels.push_back({*mono_ ? "audio" : fmt::format("audio{}", c)});
    }
    out_.set_format(std::move(format));
  }

  bool read(Step& step) override {
    const Item& item = step.item();
    SNDFILE* file = sound_.handle.get();
    Reals& rows = step.write(out_);
    rows.width = static_cast<size_t>(sound_.info.channels);
    rows.values.resize(kFramesInPacket * rows.width);
    const sf_count_t frames = sf_readf_double(file, rows.values.data(), kFramesInPacket);
    if (sf_error(file) != SF_ERR_NO_ERROR || index_ + frames == 0) {
      throw InputError(
          fmt::format("{}: {}", item.path.string(),
                      sf_error(file) != SF_ERR_NO_ERROR ? sf_strerror(file) : "no samples"));
    }
    for (const int64_t end = index_ + frames; index_ < end; ++index_) {
      rows.marks.push_back({.index = index_,
                            .time = static_cast<double>(index_) / sound_.info.samplerate,
                            .label = item.label,
                            .group = item.group});
    }
    if (*mono_ && rows.width > 1) mix_down(rows);
    rows.values.resize(rows.rows() * rows.width);
    rows_ += frames;
    return frames == kFramesInPacket;
  }

  static void mix_down(Reals& rows) {
    for (size_t row = 0; row < rows.rows(); ++row) {
      const std::span<const double> frame = rows.row(row);
      rows.values[row] =
          std::accumulate(frame.begin(), frame.end(), 0.0) / static_cast<double>(rows.width);
    }
    rows.width = 1;
  }

  void report(Report& report) const override {
    if (!sound_.handle) return;
    report.add("format", fmt::format("{}, {}", format_name(sound_.info.format & SF_FORMAT_TYPEMASK),
                                     format_name(sound_.info.format & SF_FORMAT_SUBMASK)));
    report.add("rows", rows_);
    report.add("channels", out_.format().channels.size());
    report.add("file_channels", sound_.info.channels);
    report.add("rate", out_.format().rate, "Hz");
  }

  static std::string format_name(int code) {
    SF_FORMAT_INFO info{.format = code};
    return sf_command(nullptr, SFC_GET_FORMAT_INFO, &info, sizeof info) == 0 ? info.name
                                                                             : "unknown";
  }
};

}  // namespace

RADIAL_NODE(WavSrc, "wavsrc", "Reads sound files through libsndfile", kSoundExtensions);

}  // namespace radial::ingest
