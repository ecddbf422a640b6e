// What a program gives a pipeline from its own memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "radial/description.hpp"
#include "radial/image.hpp"

namespace radial {

/// A view of rows: the next samples of a signal, or feature vectors.
struct Samples {
  using Values = std::variant<std::span<const double>, std::span<const float>,
                              std::span<const int16_t>, std::span<const int32_t>>;

  Values values;  ///< One row after another. NaN is a missing value.
  /// Values a row. With 0, as many as appsrc's `columns` names, or else as the model takes.
  size_t channels = 0;
  /// Of the first row, in seconds. By default the rows follow on from the last, at the sample rate.
  std::optional<double> time{};
  bool gap = false;  ///< The signal broke off before these rows.

  std::string label{};                    ///< The class of every row,
  std::span<const std::string> labels{};  ///< or that of each.
  std::string group{};                    ///< Validation keeps the rows of a group together.
};

/// A picture and its class, which a teacher such as `canny` makes needless.
struct LabelledImage {
  Image image;
  std::string label{};
};

/// One picture, recording or table to learn from.
using Example = std::variant<LabelledImage, Samples>;

/// The description with an appsrc that gives `examples`, an item each, as often as it is read. They
/// must outlive the run. Name the appsrc if there are several; their examples pair up in order.
Description with_examples(Description description, std::span<const Example> examples,
                          std::string_view appsrc = {});

}  // namespace radial
