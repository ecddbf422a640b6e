// A model file holds no data, and random rows are nearly all `unknown`. So the stimulus is bred:
// the engine classifies each generation, and the least novel case of every label and status that
// has turned up is a parent of the next.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <ranges>

#include "engine/export/golden.hpp"
#include "radial/exportable.hpp"

namespace radial {
namespace {

constexpr size_t kMostValuesInCase = size_t{1} << 20;
constexpr size_t kValuesTried = size_t{6} << 20;  // bounds the time and the memory of a search
constexpr size_t kMostTrials = 16'384;
constexpr size_t kValuesKept = 16'384;  // 64 KB of floats in the self-test
constexpr size_t kFewestCases = 3;
constexpr size_t kMostCases = 24;

struct CaseShape {
  size_t channels = 0;
  size_t rows = 1;
  size_t most_rows = 0;  // of a whole recording; 0 if the model takes no such

  size_t values() const { return channels * rows; }
};

// Long enough for two windows, so that they slide; half a second for a whole recording.
CaseShape case_shape(const Chain& chain, uint32_t max_samples) {
  CaseShape shape{chain.input().channels.size()};
  for (const Vertex& vertex : std::views::reverse(chain.nodes())) {
    const Format& format = Chain::output_of(vertex);
    if (format.kind != Kind::windows) continue;
    if (format.length == 0) shape.most_rows = max_samples;
    shape.rows = format.length == 0
                     ? std::min<size_t>(std::max(256.0, format.rate / 2), max_samples)
                     : format.length + std::max<size_t>(shape.rows - 1, 1) * format.hop;
    if (shape.values() > kMostValuesInCase) {
      throw Error(fmt::format("{}: expected at most {} values in a window and a hop, found {}",
                              name_in_model(vertex), kMostValuesInCase, shape.values()));
    }
  }
  return shape;
}

// The self-test stores floats, so that is what the engine is given.
double as_float(double value) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  return float(std::clamp(value, -kLargest, kLargest));
}

using Genes = std::vector<double>;  // each from 0 to 1

// Keeps the least novel case of each label and status.
class Elites {
 public:
  struct Elite {
    Decision answer;
    Packet recording;
    Genes genes;
  };

  void offer(const Chain& chain, const Cases& cases, std::span<const Genes> genes = {}) {
    const Trace trace = chain.run(cases);
    for (const Packet& packet : trace.back()) {
      const auto& decisions = std::get<Decisions>(packet);
      for (size_t row = 0; row < decisions.rows(); ++row) {
        const Decision& answer = decisions.answers[row];
        const auto index = size_t(decisions.marks[row].index);
        const auto [place, is_new] =
            places_.try_emplace({answer.label, answer.status}, all_.size());
        if (is_new) all_.emplace_back();
        if (Elite& held = all_[place->second]; is_new || answer.novelty < held.answer.novelty)
          held = {answer, cases[index], genes.empty() ? Genes() : genes[index]};
      }
    }
  }

  const std::vector<Elite>& all() const { return all_; }

  // Each pick is of the label and the status that have been picked least.
  Cases most_varied(size_t count) const {
    std::vector<Elite> left = all_;
    std::map<Symbol, size_t> labels;
    std::map<Status, size_t> statuses;
    Cases cases;
    while (cases.size() < count && !left.empty()) {
      const auto pick = std::ranges::min_element(left, {}, [&](const Elite& elite) {
        return std::tuple(labels[elite.answer.label] + statuses[elite.answer.status],
                          elite.answer.status);
      });
      ++labels[pick->answer.label];
      ++statuses[pick->answer.status];
      cases.push_back(std::move(pick->recording));
      left.erase(pick);
    }
    return cases;
  }

 private:
  std::map<std::pair<Symbol, Status>, size_t> places_;
  std::vector<Elite> all_;
};

// A channel is a level within its trained range; in a signal, a tone and noise are added to it.
class Breeder {
 public:
  Breeder(const Chain& chain, CaseShape shape) : shape_(shape), ranges_(shape.channels) {
    if (const auto* first = dynamic_cast<const KnowsInputRange*>(chain.nodes()[0].node.get()))
      ranges_ = first->input_ranges();
    noise_.resize(shape.values());
    for (double& value : noise_) value = dice_.signed_share();
  }

  Genes child_of(std::span<const Elites::Elite> elites) {
    Genes genes(shape_.channels * (shape_.rows > 1 ? kGenesInSignal : 1), dice_.share());
    if (!elites.empty()) {
      genes = elites[dice_.below(elites.size())].genes;
      const Genes& mate = elites[dice_.below(elites.size())].genes;
      const double pull = dice_.below(4) == 0 ? dice_.signed_share() : 0;
      for (size_t i = 0; i < genes.size(); ++i) genes[i] += pull * (mate[i] - genes[i]);
    }
    const double step = 1.0 / double(1 << dice_.below(elites.empty() ? 3 : 7));
    const size_t rarity = elites.empty() ? 1 : 1 + dice_.below(genes.size());
    for (double& gene : genes) {
      if (dice_.below(rarity) == 0) gene += step * dice_.signed_share();
      gene = std::clamp(gene, 0.0, 1.0);
    }
    return genes;
  }

  Reals express(const Genes& genes) const {
    Reals rows;
    rows.width = shape_.channels;
    rows.values.resize(shape_.values());
    for (size_t channel = 0; channel < rows.width; ++channel) {
      const auto gene = [&](size_t which) { return genes[which * rows.width + channel]; };
      const auto size = [&](size_t which) { return std::pow(gene(which), 4) / 2; };
      const auto [low, high] = ranges_[channel];
      const auto [tone, pitch, phase, hiss] = shape_.rows > 1
                                                  ? std::array{size(1), size(2), gene(3), size(4)}
                                                  : std::array<double, 4>{};
      for (size_t row = 0, at = channel; row < shape_.rows; ++row, at += rows.width) {
        const double turns = phase + pitch * double(row);
        const double triangle = 4 * std::abs(turns - std::floor(turns) - 0.5) - 1;
        const double share = gene(0) + tone * triangle + hiss * noise_[at];
        rows.values[at] = as_float(low + share * (high - low));
      }
    }
    return rows;
  }

 private:
  static constexpr size_t kGenesInSignal = 5;

  CaseShape shape_;
  std::vector<KnowsInputRange::Range> ranges_;
  std::vector<double> noise_;
  Dice dice_;
};

Elites bred(const Chain& chain, CaseShape shape) {
  const size_t trials = std::min(kValuesTried / shape.values(), kMostTrials);
  const size_t population = std::clamp<size_t>(trials / 16, kFewestCases, 128);
  Breeder breeder(chain, shape);
  Elites elites;
  for (size_t tried = 0; tried < trials; tried += population) {
    std::vector<Genes> genes;
    Cases cases;
    while (cases.size() < population) {
      const bool founding = tried < trials / 8;
      genes.push_back(
          breeder.child_of(std::span(elites.all()).first(founding ? 0 : elites.all().size())));
      cases.emplace_back(breeder.express(genes.back()));
    }
    elites.offer(chain, cases, genes);
  }
  return elites;
}

Elites chosen_from(const Description& data, const Chain& chain, CaseShape shape) {
  const size_t longest = shape.channels * (shape.most_rows > 0 ? shape.most_rows : shape.rows);
  Elites elites;
  Cases batch;
  Reals open;
  open.width = shape.channels;
  const auto close = [&] {
    if (!open.values.empty()) batch.emplace_back(open);
    open.clear();
    if (batch.size() * longest < kMostValuesInCase) return;
    elites.offer(chain, std::exchange(batch, {}));
  };
  chain.read(data, [&](const Packet& packet, bool new_item) {
    const auto& rows = std::get<Reals>(packet);
    if (new_item) close();
    for (size_t row = 0; row < rows.rows(); ++row) {
      if (rows.marks[row].gap || open.values.size() == longest) close();
      for (const double value : rows.row(row)) open.values.push_back(as_float(value));
    }
  });
  close();
  if (!batch.empty()) elites.offer(chain, batch);
  return elites;
}

// With a missing value and both ends of the range, which ordinary cases seldom have.
Reals roughened(Reals rows) {
  const std::array odd{as_float(INFINITY), double{NAN}, as_float(-INFINITY)};
  for (size_t i = 0; i < odd.size(); ++i) rows.values[rows.values.size() * i / odd.size()] = odd[i];
  return rows;
}

}  // namespace

Cases golden_recordings(const Chain& chain, const std::optional<Description>& data,
                        uint32_t max_samples) {
  const CaseShape shape = case_shape(chain, max_samples);
  const Elites elites = data ? chosen_from(*data, chain, shape) : bred(chain, shape);
  Cases cases =
      elites.most_varied(std::clamp(kValuesKept / shape.values(), kFewestCases, kMostCases));
  if (!cases.empty()) cases.emplace_back(roughened(std::get<Reals>(cases[0])));
  return cases;
}

}  // namespace radial
