#include "hwblocks/rce/host.hpp"

#include <algorithm>
#include <type_traits>

#include "hwblocks/common/vcd.hpp"

namespace radial::hw::rce {

void Host::trace(Vcd& vcd) {
  chip_.probe(vcd);
  vcd_ = &vcd;
}

void Host::tick(const Chip::Inputs& in) {
  chip_.tick(in);
  if (vcd_ != nullptr) vcd_->sample();
}

void Host::write(const Coefficient& coefficient) { tick({.coefficient = {true, coefficient}}); }

Result Host::ask(const Request& request, std::span<const uint8_t> bytes) {
  std::vector<Result> results;
  run(request, 1, bytes, results);
  return results.front();
}

void Host::stream(const Request& request, std::span<const uint8_t> rows,
                  std::vector<Result>& results) {
  run(request, rows.size() / chip_.shape().bytes, rows, results);
}

void Host::stream(const Request& request, std::span<const int16_t> rows,
                  std::vector<Result>& results) {
  run(request, rows.size() / chip_.shape().features, rows, results);
}

// Both return how many words the chip takes in this clock.
size_t Host::offer(std::span<const uint8_t> bytes, size_t sent, Chip::Inputs& in) const {
  in.beat.valid = sent < bytes.size();
  if (!in.beat.valid) return 0;
  const Shape& shape = chip_.shape();
  const size_t count = std::min(shape.lanes, shape.bytes - uint32_t(sent % shape.bytes));
  std::copy_n(&bytes[sent], count, in.beat.data.begin());
  return chip_.beat_ready() ? count : 0;
}

size_t Host::offer(std::span<const int16_t> codes, size_t sent, Chip::Inputs& in) const {
  in.code.valid = sent < codes.size();
  if (!in.code.valid) return 0;
  in.code.data = codes[sent];
  return chip_.code_ready() ? 1 : 0;
}

template <class Word>
void Host::run(const Request& request, size_t requests, std::span<const Word> words,
               std::vector<Result>& results) {
  const size_t row = std::is_same_v<Word, int16_t> ? chip_.shape().features : chip_.shape().bytes;
  const size_t each =
      request.operation == Operation::recognise ? std::max<size_t>(request.ranks, 1) : 1;
  const size_t first_row_done = results.size() + each;
  const size_t done = results.size() + requests * each;
  Chip::Inputs in{.request = {true, request}};
  latency_ = 1;
  for (size_t sent = 0; results.size() < done; tick(in)) {
    latency_ += sent >= row && results.size() < first_row_done;
    in.request.valid = requests > 0;
    requests -= in.request.valid && chip_.request_ready();
    sent += offer(words, sent, in);
    if (chip_.result().valid) results.push_back(chip_.result().data);
  }
}

}  // namespace radial::hw::rce
