#include "engine/embed/collector.hpp"

#include <algorithm>
#include <cstring>

#include "engine/core/pooling.hpp"
#include "engine/core/rows.hpp"

namespace radial {
namespace {

Image* picture_in(Packet& packet) {
  auto* tiles = std::get_if<Tiles>(&packet);
  return tiles != nullptr ? &tiles->image : std::get_if<Image>(&packet);
}

}  // namespace

Collector::Collector(const Graph& graph) {
  for (const Vertex& vertex : graph.vertices()) {
    if (const auto* sink = dynamic_cast<const AppSink*>(vertex.node.get())) sinks_.push_back(sink);
  }
}

void Collector::release_pictures() {
  for (const auto& content : contents_) {
    if (!is_unshared(content)) continue;
    for (Result::Delivery& delivery : content->deliveries) {
      if (Image* picture = picture_in(delivery.packet)) picture->owner.reset();
    }
  }
}

const std::shared_ptr<Result::Content>& Collector::free_content() {
  const auto found = std::ranges::find_if(contents_, is_unshared<Result::Content>);
  if (found != contents_.end()) return *found;
  if (contents_.size() == kMostPooled) contents_.erase(contents_.begin());
  const auto& content = contents_.emplace_back(std::make_shared<Result::Content>());
  for (const AppSink* sink : sinks_) content->deliveries.push_back({sink->name()});
  return content;
}

// What has no owner is the caller's frame, or a part of it.
void Collector::own_pixels(Image& image) {
  if (image.owner || image.pixels == nullptr) return;
  const Image room = copies_.take(image.width, image.height * (image.depth / 8), image.layout);
  const size_t row_bytes = image.row_bytes();
  for (int y = 0; y < image.height; ++y)
    std::memcpy(room.pixels + size_t(y) * row_bytes, image.row(y), row_bytes);
  image.stride = ptrdiff_t(row_bytes);
  image.pixels = room.pixels;
  image.owner = room.owner;
}

Result Collector::collect(const Carrier& carrier) {
  const std::shared_ptr<Result::Content>& content = free_content();
  content->number = carrier.step.number();
  content->time = carrier.step.time;
  content->item = carrier.step.item();
  for (size_t index = 0; index < sinks_.size(); ++index) {
    Result::Delivery& delivery = content->deliveries[index];
    const Packet* packet = carrier.packet(sinks_[index]->slot());
    delivery.present = count_rows(packet) > 0;
    if (!delivery.present) continue;
    delivery.packet = *packet;
    delivery.format = sinks_[index]->format();
    if (Image* picture = picture_in(delivery.packet)) own_pixels(*picture);
  }
  Result result;
  result.content_ = content;
  result.deliveries_ = content->deliveries;
  return result;
}

}  // namespace radial
