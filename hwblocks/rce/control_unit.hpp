// The network control unit (NCU, Fig. 7): the sequencer whose command register drives the units,
// with the radius adjustment unit's register, the radius of new neurons.
#pragma once

#include "hwblocks/common/stream.hpp"
#include "hwblocks/rce/ports.hpp"

namespace radial::hw::rce {

class ControlUnit {
 public:
  explicit ControlUnit(const Shape& shape);

  bool request_ready() const { return !pending_.valid; }
  bool beat_ready() const;
  const Command& command() const { return command_; }
  const Stream<Result>& result() const { return result_; }

  void tick(const Stream<Request>& request, const Stream<Beat>& beat, const Result& finding,
            bool result_ready, const Rule& rule);

 private:
  void take_beat(const Stream<Beat>& beat);
  Step begin();
  Step advance(const Result& finding, const Rule& rule);
  Step count_down(Step again, Step then);

  uint32_t beats_;
  uint32_t top_digit_;
  uint32_t top_radius_bit_;

  Stream<Request> pending_;
  Command command_;
  uint32_t next_beat_ = 0;  ///< 0 between vectors
  uint32_t new_radius_ = 0;
  Stream<Result> result_;
};

}  // namespace radial::hw::rce
