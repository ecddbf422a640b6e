#pragma once

#include <algorithm>
#include <optional>
#include <radial/packet.hpp>
#include <ranges>
#include <span>
#include <vector>

namespace radial::output {

/// What an answer votes for: its label, or the empty symbol if it is unknown.
inline Symbol choice_of(const Decision& answer) {
  return answer.status == Status::unknown ? Symbol() : answer.label;
}

/// The last answers of one stream, and the choice that they support.
class Poll {
 public:
  struct Ballot {
    Decision answer;
    std::vector<Candidate> candidates;
  };

  /// Returns whether the winner changed. A tie leaves it as it was.
  bool cast(const Decision& answer, std::span<const Candidate> candidates, size_t size) {
    if (ballots_.size() < size) {
      ballots_.emplace_back();
    } else {
      ballots_.erase(ballots_.begin(), ballots_.end() - static_cast<ptrdiff_t>(size));
      std::ranges::rotate(ballots_, ballots_.begin() + 1);
    }
    ballots_.back().answer = answer;
    ballots_.back().candidates.assign(candidates.begin(), candidates.end());

    const std::optional<Symbol> before = winner_;
    size_t most = winner_ ? votes_for(*winner_) : 0;
    for (const Ballot& ballot : ballots_ | std::views::reverse) {
      if (2 * most >= ballots_.size()) break;
      if (const size_t votes = votes_for(choice_of(ballot.answer)); votes > most) {
        most = votes;
        winner_ = choice_of(ballot.answer);
      }
    }
    majority_ = 2 * most > ballots_.size();
    return winner_ != before;
  }

  /// The newest ballot for the winner.
  const Ballot& result() const {
    return *std::find_if(ballots_.rbegin(), ballots_.rend(),
                         [&](const Ballot& ballot) { return choice_of(ballot.answer) == winner_; });
  }

  bool has_majority() const { return majority_; }
  void forget_ballots() { ballots_.clear(); }

 private:
  size_t votes_for(Symbol choice) const {
    return static_cast<size_t>(std::ranges::count(
        ballots_, choice, [](const Ballot& ballot) { return choice_of(ballot.answer); }));
  }

  std::vector<Ballot> ballots_;  // Oldest first.
  std::optional<Symbol> winner_;
  bool majority_ = false;
};

}  // namespace radial::output
