#include "tests/hwblocks/rtl/rce_sessions.hpp"

#include <algorithm>
#include <vector>

#include "tests/hwblocks/rtl/sender.hpp"

namespace radial::rtl {
namespace {

namespace rce = hw::rce;
using rce::Operation;
using CoefficientKind = rce::Coefficient::Kind;

/// Words for all the chip's ports, which are offered side by side.
struct Batch {
  Sender<rce::Request> requests;
  Sender<rce::Beat> beats;
  Sender<int16_t> codes;
  Sender<rce::Coefficient> coefficients;

  void add_bytes(std::vector<uint8_t> bytes, const rce::Shape& shape, Dice& dice) {
    bytes.resize(shape.bytes);
    while (bytes.size() % shape.lanes != 0) bytes.push_back(dice.below(256));  // to be ignored
    for (size_t i = 0; i < bytes.size(); i += shape.lanes) {
      std::copy_n(&bytes[i], shape.lanes, beats.words.emplace_back().begin());
    }
  }
};

void count_result(const rce::Request& request, const rce::Result& result, ChipTally& tally) {
  if (request.operation == Operation::recognise) {
    ++tally.statuses[size_t(result.status)];
    tally.right_labels += result.found && result.label == request.label;
  } else if (request.operation == Operation::learn) {
    tally.neurons_added += result.found;
    tally.refused_as_full += result.full;
  }
}

void serve(Clocked<ChipDesign>& chip, Batch batch, Dice& dice, ChipTally& tally) {
  std::vector<rce::Request> askers;  // of each result
  for (const rce::Request& request : batch.requests.words) {
    const bool ranked = request.operation == Operation::recognise && request.ranks > 1;
    askers.insert(askers.end(), ranked ? request.ranks : 1, request);
  }
  const rce::Chip& model = chip.design.model;
  // Longer than a rank takes, so that a waiting result holds up the next.
  constexpr uint32_t kLongPause = 40;
  uint32_t pause = 0;
  for (size_t answered = 0; answered < askers.size() || !batch.coefficients.done();) {
    pause = pause > 0 ? pause - 1 : dice.stalls() && dice.chance(10) ? dice.below(kLongPause) : 0;
    const rce::Chip::Inputs in{batch.requests.offer(model.request_ready(), dice),
                               batch.beats.offer(model.beat_ready(), dice),
                               batch.codes.offer(model.code_ready(), dice),
                               batch.coefficients.offer(true, dice), pause == 0};
    if (model.result().valid && in.result_ready) {
      count_result(askers[answered++], model.result().data, tally);
    }
    chip.tick(in);
  }
}

/// Takes codes of about +-100 to the middle of a byte's range, now and then beyond it.
Batch random_projection(const rce::Shape& shape, Dice& dice) {
  Batch batch;
  if (shape.features == 0) return batch;
  for (uint32_t output = 0; output < shape.bytes; ++output) {
    const auto shift = int32_t(9 + dice.below(2));
    batch.coefficients.words.push_back({CoefficientKind::shift, output, 0, shift});
    batch.coefficients.words.push_back({CoefficientKind::bias, output, 0, 128 << shift});
    for (uint32_t f = 0; f < shape.features; ++f) {
      batch.coefficients.words.push_back(
          {CoefficientKind::weight, output, f, int32_t(dice.edgy(255)) - 128});
    }
  }
  return batch;
}

void add_rows(Batch& batch, Operation operation, std::span<const LabelledRow> rows,
              const rce::Shape& shape, Dice& dice) {
  for (const LabelledRow& row : rows) {
    batch.requests.words.push_back({.operation = operation, .label = row.label});
    if (shape.features == 0) {
      batch.add_bytes(row.bytes, shape, dice);
    } else {
      for (const uint8_t byte : row.bytes) batch.codes.words.push_back(int16_t(byte - 128));
    }
  }
}

void add_read_back(Batch& batch, const rce::Shape& shape, Dice& dice) {
  for (uint32_t unit = 0; unit < shape.units; ++unit) {
    batch.requests.words.push_back(
        {.operation = Operation::read, .unit = unit, .address = dice.edgy(shape.bytes - 1)});
  }
}

/// A radius as likely to be small as large.
uint32_t random_radius(const rce::Shape& shape, Dice& dice) {
  const uint32_t most = rce::max_radius(shape.metric, shape.bytes);
  return dice.chance(80) ? dice.below(12) : dice.edgy(most);
}

rce::Settings random_settings(const rce::Shape& shape, Dice& dice) {
  const auto gain = [&] { return uint8_t(dice.chance(80) ? dice.below(5) : dice.edgy(255)); };
  const uint32_t widest = (1U << rce::distance_bits(shape.metric, shape.bytes)) - 1;
  return {{.start_radius = random_radius(shape, dice),
           .min_radius = random_radius(shape, dice) / 2,
           .alpha = rce::Rate(dice.edgy(rce::kUnitRate)),
           .beta = rce::Rate(dice.edgy(rce::kUnitRate)),
           .middle_gain = gain(),
           .core_gain = gain(),
           .max_count = dice.chance(50) ? uint8_t{255} : gain(),
           .min_count = gain(),
           .conflict = rce::Conflict(dice.below(3)),
           .any_class_covers = dice.chance(25)},
          dice.chance(80) ? dice.below(4) : dice.edgy(widest),
          dice.chance(30)};
}

rce::Request random_request(const rce::Shape& shape, Dice& dice) {
  constexpr std::array kMix = {Operation::recognise, Operation::recognise, Operation::recognise,
                               Operation::learn,     Operation::learn,     Operation::learn,
                               Operation::learn,     Operation::load,      Operation::read,
                               Operation::end_pass};
  constexpr std::array<uint16_t, 3> kLabels = {0, 0x8000, 0xffff};
  return {dice.chance(2) ? Operation::clear : kMix[dice.below(kMix.size())],
          uint16_t(dice.below(5)),
          kLabels[dice.below(kLabels.size())],
          random_radius(shape, dice),
          dice.below(shape.units),
          dice.below(shape.bytes)};
}

/// Mostly a few steps from one point; now and then all 0, all 255, or anything.
std::vector<uint8_t> random_vector(const rce::Shape& shape, Dice& dice) {
  std::vector<uint8_t> bytes(shape.bytes, dice.chance(90) ? 128 : 255 * dice.below(2));
  for (int step = 0; step < 3 && bytes[0] >= 128; ++step)
    bytes[dice.below(shape.bytes)] -= dice.below(4);
  if (dice.chance(5)) std::ranges::generate(bytes, [&] { return dice.edgy(255); });
  return bytes;
}

int16_t random_code(Dice& dice) {
  return int16_t(dice.chance(97) ? dice.below(15) - 7 : dice.edgy(UINT16_MAX) ^ 0x8000);
}

rce::Coefficient random_coefficient(const rce::Shape& shape, Dice& dice) {
  return {CoefficientKind(dice.below(3)), dice.below(shape.bytes), dice.below(shape.features),
          int32_t(dice.edgy(UINT16_MAX) << 16 | dice.edgy(UINT16_MAX))};
}

Batch random_batch(const rce::Shape& shape, Dice& dice) {
  Batch batch;
  const bool projected = shape.features > 0 && dice.chance(40);
  for (int i = 0; i < 24; ++i) {
    const rce::Request& request = batch.requests.words.emplace_back(random_request(shape, dice));
    if (request.operation > Operation::load) continue;
    if (!projected) batch.add_bytes(random_vector(shape, dice), shape, dice);
    for (uint32_t f = 0; projected && f < shape.features; ++f) {
      batch.codes.words.push_back(random_code(dice));
    }
  }
  while (projected && dice.chance(60)) {
    batch.coefficients.words.push_back(random_coefficient(shape, dice));
  }
  add_read_back(batch, shape, dice);
  return batch;
}

}  // namespace

ChipTally learn_and_recognise(Clocked<ChipDesign>& chip, const rce::Rule& rule,
                              std::span<const LabelledRow> rows, Dice dice) {
  const rce::Shape& shape = chip.design.model.shape();
  chip.design.model.settings = {rule, rce::reach(shape.metric, rule.start_radius) / 8};
  ChipTally tally;
  serve(chip, random_projection(shape, dice), dice, tally);
  Batch batch;
  batch.requests.words.push_back({.operation = Operation::clear});
  for (int pass = 0; pass < 2; ++pass) {
    add_rows(batch, Operation::learn, rows, shape, dice);
    batch.requests.words.push_back({.operation = Operation::end_pass});
  }
  add_read_back(batch, shape, dice);
  add_rows(batch, Operation::recognise, rows, shape, dice);
  serve(chip, std::move(batch), dice, tally);
  return tally;
}

ChipTally random_session(Clocked<ChipDesign>& chip, int batches, Dice dice) {
  const rce::Shape& shape = chip.design.model.shape();
  ChipTally tally;
  for (int i = 0; i < batches; ++i) {
    if (i % 8 == 0) serve(chip, random_projection(shape, dice), dice, tally);
    chip.design.model.settings = random_settings(shape, dice);
    serve(chip, random_batch(shape, dice), dice, tally);
  }
  return tally;
}

std::array<rce::Rule, 4> four_learners(uint32_t spread) {
  const uint32_t least = spread / 8;
  return {{{.start_radius = spread / 2, .any_class_covers = true},
           {.start_radius = spread, .conflict = rce::Conflict::exclude},
           {.start_radius = spread * 3 / 4, .min_radius = least, .alpha = 205, .min_count = 1},
           {.start_radius = spread,
            .min_radius = least,
            .alpha = 205,
            .beta = 243,
            .middle_gain = 5,
            .core_gain = 10,
            .min_count = 3,
            .conflict = rce::Conflict::reduce}}};
}

}  // namespace radial::rtl
