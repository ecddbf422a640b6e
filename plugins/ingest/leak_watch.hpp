// Notices a column of numbers that is the label in disguise, such as a species' code.
#pragma once

#include <radial/packet.hpp>
#include <unordered_map>
#include <vector>

namespace radial::ingest {

/// A channel is dropped from the watch once it takes two values in one class, which most do at
/// once. So watching costs next to nothing.
class LeakWatch {
 public:
  /// Watches the first `channels`.
  explicit LeakWatch(size_t channels = 0);

  void see(const Reals& rows);

  /// The channels whose values have paired off one to one with the labels, in enough rows to tell.
  std::vector<size_t> leaks() const;

 private:
  struct Suspect {
    size_t channel;
    std::unordered_map<Symbol, double> value_of_label;
  };

  std::vector<Suspect> suspects_;
  size_t labelled_rows_ = 0;
};

}  // namespace radial::ingest
