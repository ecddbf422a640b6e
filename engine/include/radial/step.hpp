#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <type_traits>
#include <vector>

#include "radial/item.hpp"
#include "radial/node.hpp"

namespace radial {

/// When a frame was taken and how long it lasts, in nanoseconds.
struct FrameTime {
  std::optional<int64_t> start;
  std::optional<int64_t> duration;
};

/// One packet's way through the whole pipeline, on one worker. The worker's next step reuses its
/// buffers, so a steady stream allocates nothing.
///
/// A port with several kinds is given the type: `step.read<Codes>(in_)`.
class Step {
  template <class T, class... Types>
  using Pick =
      std::conditional_t<std::is_void_v<T>, std::tuple_element_t<0, std::tuple<Types...>>, T>;

 public:
  const Item& item() const { return *item_; }
  /// Counts from 0 within the item: for a video, the frame's number.
  int64_t number() const { return number_; }
  bool ends_item() const { return ends_item_; }
  /// In flush(): the item failed, so discard what it left. Outputs are ignored.
  bool failed() const { return failed_; }

  /// Set by the source.
  FrameTime time;

  /// The picture that the leading source gave in this step, if any. Tile areas refer to it.
  const Image* frame() const { return std::get_if<Image>(packets_[frame_slot_]); }

  /// Null if the port has no packet of that type in this step.
  template <class T = void, class... Types>
  const Pick<T, Types...>* find(const Input<Types...>& in) const {
    if constexpr (std::is_same_v<Pick<T, Types...>, Packet>) {
      return packets_[in.slot()];
    } else {
      return std::get_if<Pick<T, Types...>>(packets_[in.slot()]);
    }
  }

  template <class T = void, class... Types>
  const Pick<T, Types...>& read(const Input<Types...>& in) const {
    return *find<T>(in);
  }

  /// The packet to fill. It is empty at the first call in a step; flush() can add to it.
  template <class T = void, class... Types>
  Pick<T, Types...>& write(const Output<Types...>& out) {
    using Value = Pick<T, Types...>;
    Packet& packet = stores_[out.slot()].packet;
    if (!std::holds_alternative<Value>(packet)) packet.emplace<Value>();
    Value& value = *std::get_if<Value>(&packet);
    if (packets_[out.slot()] != &packet) {
      packets_[out.slot()] = &packet;
      if constexpr (std::is_same_v<Value, Image>) {
        value = {};
      } else {
        value.clear();
      }
    }
    return value;
  }

  /// An 8-bit picture to fill, with packed rows that are not cleared.
  template <class... Types>
  Image& write_image(const Output<Types...>& out, int width, int height,
                     Layout layout = Layout::grey) {
    Image& image = write<Image>(out);
    return image = stores_[out.slot()].pool.take(width, height, layout);
  }

  /// Passes a packet on without a copy.
  void forward(const InputPort& in, const OutputPort& out) {
    packets_[out.slot()] = packets_[in.slot()];
  }

  /// Working memory of `node` that belongs to this worker and outlives the step. One type a node.
  template <class T>
  T& scratch(const Node& node) {
    std::shared_ptr<void>& memory = scratch_[node.index_];
    if (!memory) memory = std::make_shared<T>();
    return *static_cast<T*>(memory.get());
  }

 private:
  friend class Carrier;

  struct Store {
    Packet packet;
    ImagePool pool;
  };

  std::vector<const Packet*> packets_;  // by slot; null is "no output"
  std::vector<Store> stores_;
  std::vector<std::shared_ptr<void>> scratch_;
  const Item* item_ = nullptr;
  int64_t number_ = 0;
  uint32_t frame_slot_ = 0;
  bool ends_item_ = false;
  bool failed_ = false;
};

}  // namespace radial
