#include <doctest/doctest.h>

#include "plugins/rce/classifier.hpp"
#include "plugins/rce/processor.hpp"
#include "tests/plugins/rce/made_up.hpp"
#include "tests/support/simd.hpp"

namespace radial::rce {
namespace {

/// With `coarse` centres many neurons are equal, which tests the tie-breaks.
Model random_model(Random& random, bool coarse) {
  const auto up_to = [&](uint32_t most) { return 1 + static_cast<uint32_t>(random() % most); };
  Encoder encoder{up_to(150), 0, 1 + int(up_to(15))};
  encoder.bytes = encoder.features;
  if (up_to(2) == 1) {
    encoder.bytes = up_to(coarse ? 3 : 40);
    encoder.weights =
        random_values<int8_t>(random, size_t{encoder.bytes} * encoder.features, -128, 127);
    encoder.biases =
        random_values<int32_t>(random, encoder.bytes, -1000, 1 << (encoder.code_bits + 9));
    encoder.shifts =
        random_values<uint8_t>(random, encoder.bytes, encoder.code_bits, encoder.code_bits + 3);
  }
  Network network{encoder.bytes, Metric(up_to(2) - 1), 0, up_to(2) == 1};
  network.margin = up_to(hw::rce::max_distance(network.metric, network.bytes) / 50);
  const size_t neurons = up_to(100);
  network.centres = random_values<uint8_t>(random, neurons * network.bytes, 0, coarse ? 1 : 255);
  network.radii = random_values<uint32_t>(random, neurons, 0, int(up_to(network.max_radius())));
  network.labels = random_values<Label>(random, neurons, 0, 5);
  return {encoder, network};
}

Answers reference_answers(const Model& model, std::span<const int16_t> rows, size_t top) {
  const radial_rce_encoder encoder = model.encoder.view();
  const radial_rce_network network = model.network.view();
  Answers answers;
  std::vector<uint8_t> bytes(encoder.bytes);
  std::vector<radial_rce_match> matches(top + 1);
  for (; !rows.empty(); rows = rows.subspan(encoder.features)) {
    radial_rce_encode(&encoder, rows.data(), bytes.data());
    const auto verdict = Verdict(radial_rce_classify(&network, bytes.data(), matches.data()));
    answers.best.push_back({matches[0].neuron, matches[0].distance, matches[0].label, verdict});
    radial_rce_rank(&network, bytes.data(), matches.data(), top);
    for (size_t i = 0; i < top; ++i)
      answers.ranked.push_back({matches[i].label, matches[i].distance});
  }
  return answers;
}

TEST_CASE("the nearest firing neuron wins, unless all contend") {
  Model model{{2, 2, 8}, {2, Metric::l2, 100}};
  model.network.add(std::vector<uint8_t>{128, 128}, 4, 0);
  model.network.add(std::vector<uint8_t>{138, 132}, 8, 1);
  const std::vector<int16_t> rows = {0, INT16_MIN, 3, 4, 4, 0, -20, 0};
  CHECK(reference_answers(model, rows, 0).best ==
        std::vector<Answer>{{0, 0, 0, Verdict::identified},
                            {1, 49, 1, Verdict::identified},
                            {0, 16, 0, Verdict::uncertain},
                            {0, 400, 0, Verdict::unknown}});
  model.network.all_contend = true;
  const Answers answers = reference_answers(model, rows, 0);
  CHECK(answers.best[0].verdict == Verdict::identified);
  CHECK(answers.best[1] == Answer{0, 25, 0, Verdict::unknown});
  CHECK(novelty(model.network, answers.best[1]) == 1.25);
}

TEST_CASE("every SIMD target, and a chip of any size, gives the reference's answers") {
  Random random(1);
  std::array<int, 3> verdicts{};
  for (int trial = 0; trial < 150; ++trial) {
    const Model model = random_model(random, trial % 4 == 0);
    const int limit = (1 << (model.encoder.code_bits - 1)) - 1;
    auto rows =
        random_values<int16_t>(random, (1 + random() % 20) * model.encoder.features, -limit, limit);
    rows[random() % rows.size()] = INT16_MIN;
    const size_t top = random() % (count_classes(model.network.labels) + 1);
    const Answers expected = reference_answers(model, rows, top);
    for (const Answer& answer : expected.best) ++verdicts[size_t(answer.verdict)];

    test::for_each_simd_target([&] {
      const Answers answers = Classifier(model).classify(rows, top);
      CHECK(answers.best == expected.best);
      CHECK(answers.ranked == expected.ranked);
    });
    const auto spare = [&] { return static_cast<uint32_t>(random() % 4); };
    Processor chip({uint32_t(model.network.size()) + spare(), model.network.bytes + spare(),
                    1 + spare(), model.encoder.projects() ? model.encoder.features : 0,
                    model.network.metric});
    chip.load(model);
    Answers answers;
    chip.classify(rows, top, answers);
    CHECK(answers.best == expected.best);
    CHECK(answers.ranked == expected.ranked);
  }
  CHECK(std::ranges::min(verdicts) > 100);
}

TEST_CASE("all 0 against all 255 does not overflow at the most features allowed") {
  constexpr uint32_t kBytes = hw::rce::kMaxBytes;
  for (const Metric metric : {Metric::l2, Metric::l1}) {
    const uint32_t farthest = kBytes * (metric == Metric::l2 ? 255 * 255 : 255);
    for (const uint8_t centre : {0, 255}) {
      Model model{{kBytes, kBytes, 16}, {kBytes, metric, farthest}};
      model.network.add(std::vector(kBytes, centre), model.network.max_radius(), 0);
      const std::vector<int16_t> row(kBytes, centre == 0 ? 32767 : -32767);
      const std::vector<Answer> expected = {{0, farthest, 0, Verdict::identified}};
      CHECK(reference_answers(model, row, 0).best == expected);
      test::for_each_simd_target([&] { CHECK(Classifier(model).classify(row).best == expected); });
      Processor chip({1, kBytes, 1, 0, metric});
      chip.load(model);
      Answers answers;
      chip.classify(row, 0, answers);
      CHECK(answers.best == expected);
    }
  }
}

}  // namespace
}  // namespace radial::rce
