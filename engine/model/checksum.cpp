// Part of the model format: stored models stop opening if this changes.
#include <fmt/core.h>

#include <bit>

#include "engine/model/model_file.hpp"

namespace radial {
namespace {

// FNV-1a over 64-bit words, with a fold so that a change in a word's high bits spreads too.
class ModelDigest {
 public:
  void add(uint64_t word) {
    state_ = (state_ ^ word) * 0x100000001b3;
    state_ ^= state_ >> 32;
  }
  void add(double number) { add(std::bit_cast<uint64_t>(number)); }
  void add(const std::string& text) {
    add(uint64_t{text.size()});
    for (const char letter : text) add(uint64_t{uint8_t(letter)});
  }
  void add(const Setting& setting) {
    add(setting.key);
    add(setting.value);
  }
  void add(const Record::Entry& entry) {
    add(entry.name);
    add(uint64_t{entry.values.index()});
    std::visit([&](const auto& values) { add(values); }, entry.values);
  }
  void add(const NodeDescription& node) {
    add(node.name);
    add(node.type);
    add(node.settings);
    if (node.learned) add(node.learned->entries());
  }
  template <class T>
  void add(const std::vector<T>& values) {
    add(uint64_t{values.size()});
    for (const T& value : values) add(value);
  }

  uint64_t value() const { return state_; }

 private:
  uint64_t state_ = 0xcbf29ce484222325;
};

}  // namespace

std::string checksum(const ModelFile& model) {
  ModelDigest digest;
  digest.add(model.input.entries());
  digest.add(model.labels);
  digest.add(model.nodes);
  return fmt::format("{:016x}", digest.value());
}

}  // namespace radial
