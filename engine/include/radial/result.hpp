// What a pipeline gives back to a program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "radial/format.hpp"
#include "radial/step.hpp"

namespace cv {
class Mat;
}

namespace radial {

/// A classifier's answer, with the row, window or tile that it is about.
struct Label {
  std::string name;  ///< The best class, whatever the status.
  Status status = Status::unknown;
  uint32_t distance = 0;
  double novelty = 0;                 ///< Above 1 the status is unknown.
  std::vector<Candidate> candidates;  ///< Nearest first, if the classifier was given `top`.

  int64_t index = 0;           ///< The row, the window's first sample, or the tile's frame.
  std::optional<double> time;  ///< Of that, in seconds.
  std::optional<Rect> area;    ///< Of a tile, in the frame's pixels.
};

/// What the appsinks got from one frame or block. It owns its memory, is cheap to copy, and may
/// outlive its pipeline or go to another thread.
///
/// Each accessor reads the first appsink that got its kind of packet; from() picks another.
class Result {
 public:
  Result() = default;

  /// Whether nothing came out, as when a window is not yet full.
  bool empty() const;
  /// Only what that appsink got. Throws UsageError if the pipeline has none of the name.
  Result from(std::string_view appsink) const;

  /// The picture, in grey, BGR or BGRA, sharing this result's pixels and keeping them alive. It is
  /// there when OpenCV's headers are. Throws Error if there is no picture.
  inline cv::Mat image() const;
  /// The same without OpenCV.
  Image pixels() const;

  /// Empty if there are none.
  std::vector<Label> labels() const;

  /// Any kind of packet, such as Codes or Decisions, without a copy; null if there is none.
  template <class T>
  const T* find() const& {
    for (const Delivery& delivery : deliveries_) {
      if (delivery.present && std::holds_alternative<T>(delivery.packet))
        return &std::get<T>(delivery.packet);
    }
    return nullptr;
  }
  template <class T>
  const T* find() const&& = delete;  // it would point into a result that is gone

  /// The channels, rate and classes of what came out. Throws Error if empty().
  Format format() const;

  /// Which frame or block of its recording or file this is, from 0.
  int64_t number() const { return content_ ? content_->number : 0; }
  /// As the source stamped the frame.
  FrameTime time() const { return content_ ? content_->time : FrameTime{}; }
  /// The file or stream that it came from.
  Item item() const { return content_ ? content_->item : Item{}; }

 private:
  friend class Collector;

  struct Delivery {
    std::string appsink;
    bool present = false;
    Packet packet;  // kept while absent, for its buffers
    std::shared_ptr<const Format> format;
  };
  struct Content {
    std::vector<Delivery> deliveries;
    int64_t number = 0;
    FrameTime time;
    Item item;
  };

  std::shared_ptr<const Content> content_;
  std::span<const Delivery> deliveries_;
};

}  // namespace radial
