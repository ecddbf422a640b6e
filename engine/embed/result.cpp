#include "radial/result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/core/text.hpp"
#include "radial/error.hpp"

namespace radial {

bool Result::empty() const { return std::ranges::none_of(deliveries_, &Delivery::present); }

Result Result::from(std::string_view appsink) const {
  if (!content_) return {};
  for (const Delivery& delivery : content_->deliveries) {
    if (delivery.appsink != appsink) continue;
    Result part = *this;
    part.deliveries_ = {&delivery, 1};
    return part;
  }
  throw UsageError(fmt::format("unknown appsink '{}'{}", appsink,
                               suggest(appsink, content_->deliveries, &Delivery::appsink)));
}

Image Result::pixels() const {
  if (const auto* image = find<Image>()) return *image;
  if (const auto* tiles = find<Tiles>()) return tiles->image;
  throw Error(fmt::format("expected a picture at an appsink, found {}",
                          empty() ? "nothing" : to_string(format().kind)));
}

std::vector<Label> Result::labels() const {
  const auto* decisions = find<Decisions>();
  if (decisions == nullptr) return {};
  std::vector<Label> labels;
  labels.reserve(decisions->rows());
  for (size_t row = 0; row < decisions->rows(); ++row) {
    const Decision& answer = decisions->answers[row];
    const Mark& mark = decisions->marks[row];
    const auto top = std::span(decisions->candidates).subspan(row * decisions->top, decisions->top);
    Label& label = labels.emplace_back(Label{.name = std::string(answer.label.text()),
                                             .status = answer.status,
                                             .distance = answer.distance,
                                             .novelty = answer.novelty,
                                             .candidates = {top.begin(), top.end()},
                                             .index = mark.index});
    if (!std::isnan(mark.time)) label.time = mark.time;
    if (!decisions->areas.empty()) label.area = decisions->areas[row];
  }
  return labels;
}

Format Result::format() const {
  const auto first = std::ranges::find_if(deliveries_, &Delivery::present);
  if (first == deliveries_.end()) throw Error("an empty result has no format");
  return *first->format;
}

}  // namespace radial
