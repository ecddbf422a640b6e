#include "hwblocks/rbfnn/kmeans.hpp"

#include <bit>
#include <limits>
#include <string>

namespace radial::hw::rbfnn {

void KMeans::tick(const In& in) {
  const bool take = in.member.valid && ready();
  if (sorted_.valid) accumulate();
  sorted_.valid = take;
  if (take) {
    sorted_.data = in.member.data.sample;
    sorted_unit_ = nearest(sorted_.data);
  }
  switch (state_) {
    case State::gather:
      if (take && in.member.data.last) state_ = State::drain;
      break;
    case State::drain:
      state_ = State::divide;
      break;
    case State::divide:
      divide();
      state_ = State::report;
      break;
    case State::report:
      if (in.out_ready) state_ = State::gather;
      break;
  }
  if (in.write.valid) centres_[in.write.data.unit] = in.write.data.centre;
}

uint8_t KMeans::nearest(const Sample& sample) const {
  int least = std::numeric_limits<int>::max();
  uint8_t winner = 0;
  for (int unit = 0; unit < shape_.units; ++unit) {
    int distance = 0;  // 20 bits
    for (int i = 0; i < shape_.inputs; ++i) {
      const int difference = sample[i] - centres_[unit][i];
      distance += difference * difference;
    }
    if (distance < least) {
      least = distance;
      winner = uint8_t(unit);
    }
  }
  return winner;
}

void KMeans::accumulate() {
  Cluster& cluster = clusters_[sorted_unit_];
  for (int i = 0; i < shape_.inputs; ++i) cluster.sum[i] += sorted_.data[i];
  const uint32_t before = cluster.count++;
  if ((before & cluster.count) == 0) {  // a power of two
    cluster.shift = uint8_t(std::countr_zero(cluster.count));
    cluster.latched = cluster.sum;
  }
}

void KMeans::divide() {
  const Centres before = centres_;
  for (int unit = 0; unit < shape_.units; ++unit) {
    const Cluster& cluster = clusters_[unit];
    if (cluster.count == 0) continue;
    for (int i = 0; i < shape_.inputs; ++i) {
      centres_[unit][i] = uint8_t(cluster.latched[i] >> cluster.shift);
    }
  }
  moved_ = centres_ != before;
  clusters_ = {};
}

void KMeans::probe(Vcd& vcd) const {
  vcd.probe("kmeans", "x", 8, [this] { return sorted_.data[0]; });
  vcd.probe("kmeans", "cluster", 5, [this] { return sorted_unit_; });
  for (int unit = 0; unit < shape_.units; ++unit) {
    const std::string j = std::to_string(unit);
    const Cluster& cluster = clusters_[unit];
    vcd.probe("kmeans", "N" + j, kCountBits, [&cluster] { return cluster.count; });
    vcd.probe("kmeans", "X" + j, 32, [&cluster] { return cluster.sum[0]; });
    vcd.probe("kmeans", "R1_" + j, kCountBits,
              [&cluster] { return cluster.count == 0 ? 0 : 1 << cluster.shift; });
    vcd.probe("kmeans", "R2_" + j, 32, [&cluster] { return cluster.latched[0]; });
    vcd.probe("kmeans", "c" + j, 8, [this, unit] { return centres_[unit][0]; });
  }
}

}  // namespace radial::hw::rbfnn
