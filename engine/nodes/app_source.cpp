#include "engine/nodes/app_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/image.hpp"

namespace radial {
namespace {

size_t count_values(const Samples& samples) {
  return std::visit([](auto values) { return values.size(); }, samples.values);
}

bool has_labels(const Samples& samples) {
  return !samples.label.empty() || !samples.labels.empty();
}

void check_frame(const Image& frame) {
  check_image_size(frame.width, frame.height);
  if (frame.pixels == nullptr) throw InputError("expected a frame's pixels, found a null pointer");
  if (frame.depth != 8 && frame.depth != 16)
    throw InputError(fmt::format("expected 8 or 16 bits a sample, found {}", frame.depth));
  if (frame.stride < ptrdiff_t(frame.row_bytes())) {
    throw InputError(fmt::format("expected a stride of at least {} bytes, found {}",
                                 frame.row_bytes(), frame.stride));
  }
  if (frame.depth == 16 && (uintptr_t(frame.pixels) | uintptr_t(frame.stride)) % 2 != 0)
    throw InputError("expected 16-bit rows at even addresses, found an odd one");
}

}  // namespace

Kinds AppSource::kinds() const {
  Kinds kinds = 0;
  for (const Example& example : examples_.value_or(std::span<const Example>()))
    kinds |= bit(std::holds_alternative<Samples>(example) ? Kind::reals : Kind::image);
  return kinds != 0 ? kinds : out_.kinds;
}

void AppSource::offer(const Image& frame, FrameTime time) {
  check_frame(frame);
  frame_ = frame;
  frame_->owner.reset();  // borrowed, so whoever keeps it makes a copy
  frame_time_ = time;
  samples_ = nullptr;
}

size_t AppSource::channels_of(const Samples& samples) const {
  if (columns_.optional() && samples.channels != 0 && samples.channels != columns_->size()) {
    throw InputError(fmt::format("expected the {} channels that columns= names, found {}",
                                 columns_->size(), samples.channels));
  }
  if (samples.channels != 0) return samples.channels;
  const size_t known = columns_.optional() ? columns_->size() : out_.wish().channels.size();
  if (known == 0)
    throw InputError("the length of a row is unknown; give Samples::channels or appsrc's columns=");
  return known;
}

void AppSource::offer(const Samples& samples) {
  constexpr size_t kMaxChannels = 1 << 20;
  const size_t channels = channels_of(samples);
  const size_t values = count_values(samples);
  if (channels > kMaxChannels)
    throw InputError(fmt::format("expected at most {} channels, found {}", kMaxChannels, channels));
  if (values % channels != 0) {
    throw InputError(
        fmt::format("expected whole rows of {} values, found {} values", channels, values));
  }
  if (!samples.labels.empty() && samples.labels.size() != values / channels) {
    throw InputError(fmt::format("expected a label for each of {} rows, found {}",
                                 values / channels, samples.labels.size()));
  }
  channels_ = channels;
  samples_ = &samples;
  frame_.reset();
}

void AppSource::assume_model_format() { announce({.channels = out_.wish().channels.size()}); }

void AppSource::prepare() { shape_.reset(); }

std::vector<Item> AppSource::items() {
  if (streams()) return Source::items();
  std::vector<Item> items;
  for (const Example& example : *examples_) {
    Item& item = items.emplace_back(Item{.name = fmt::format("example {}", items.size())});
    item.label = std::visit([&](const auto& each) { return symbol(each.label); }, example);
    const auto* samples = std::get_if<Samples>(&example);
    labelled_ |= samples != nullptr ? has_labels(*samples) : !item.label.empty();
  }
  return items;
}

void AppSource::open(const Item& item) {
  next_row_ = stamped_row_ = 0;
  stamp_ = 0;
  if (streams()) return;
  const Example& example = (*examples_)[item.index];
  try {
    if (const auto* samples = std::get_if<Samples>(&example)) return offer(*samples);
    offer(std::get<LabelledImage>(example).image, {});
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", item.name, error.what()));
  }
}

bool AppSource::read(Step& step) {
  if (frame_) {
    write_frame(step);
  } else if (samples_ != nullptr) {
    write_rows(step);
  } else {
    throw UsageError("only a program can feed it, with Pipeline::process() or with_examples()");
  }
  return streams();
}

Symbol AppSource::symbol(const std::string& text) {
  if (text != last_label_.text()) last_label_ = Symbol(text);
  return last_label_;
}

void AppSource::announce(Shape shape) {
  if (std::exchange(shape_, shape) == shape) return;
  Format format{.kind = shape.channels == 0 ? Kind::image : Kind::reals,
                .named = columns_.optional().has_value(),
                .timed = shape.timed,
                .labelled = shape.labelled,
                .rate = rate_.optional().value_or(0)};
  for (size_t channel = 0; channel < shape.channels; ++channel)
    format.channels.push_back(
        {format.named ? (*columns_)[channel] : fmt::format("ch{}", channel + 1)});
  out_.set_format(std::move(format));
}

void AppSource::write_frame(Step& step) {
  timed_ |= frame_time_.start.has_value();
  announce({0, timed_, labelled_});
  step.time = frame_time_;
  step.write<Image>(out_) = *std::exchange(frame_, std::nullopt);
}

void AppSource::write_rows(Step& step) {
  const Samples& samples = *std::exchange(samples_, nullptr);
  const double rate = clock_rate();
  labelled_ |= has_labels(samples);
  timed_ |= rate > 0 || samples.time.has_value();
  announce({channels_, timed_, labelled_});
  if (samples.time) {
    stamp_ = *samples.time;
    stamped_row_ = next_row_;
  }
  const size_t count = count_values(samples) / channels_;
  if (count == 0) return;

  Reals& rows = step.write<Reals>(out_);
  rows.width = channels_;
  std::visit([&](auto values) { rows.values.assign(values.begin(), values.end()); },
             samples.values);
  rows.marks.assign(count, {.label = symbol(samples.label), .group = Symbol(samples.group)});
  for (size_t row = 0; row < count; ++row, ++next_row_) {
    Mark& mark = rows.marks[row];
    mark.index = next_row_;
    if (rate > 0) mark.time = stamp_ + double(next_row_ - stamped_row_) / rate;
    if (!samples.labels.empty()) mark.label = symbol(samples.labels[row]);
  }
  if (samples.time) rows.marks[0].time = *samples.time;
  rows.marks[0].gap = samples.gap;
}

Description with_examples(Description description, std::span<const Example> examples,
                          std::string_view appsrc) {
  const auto is_meant = [&](const NodeDescription& node) {
    return node.type == AppSource::kType && (appsrc.empty() || node.name == appsrc);
  };
  if (const auto count = std::ranges::count_if(description.nodes, is_meant); count != 1) {
    throw UsageError(fmt::format("expected one appsrc{}{} to give the examples, found {}",
                                 appsrc.empty() ? "" : " named ", appsrc, count));
  }
  std::ranges::find_if(description.nodes, is_meant)->make = [examples] {
    return std::make_unique<AppSource>(examples);
  };
  return description;
}

}  // namespace radial
