#include <algorithm>
#include <optional>
#include <radial/plugin.hpp>
#include <vector>

namespace radial::output {
namespace {

/// What an answer votes for: its label, or the empty symbol if it is unknown.
Symbol choice_of(const Decision& answer) {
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
    for (auto ballot = ballots_.rbegin(); ballot != ballots_.rend(); ++ballot) {
      if (2 * most >= ballots_.size()) break;
      if (const size_t votes = votes_for(choice_of(ballot->answer)); votes > most) {
        most = votes;
        winner_ = choice_of(ballot->answer);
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

class Vote final : public Node {
  Input<Decisions> in_{this, "in", "A stream of answers; tiles vote place by place, across frames"};
  Output<Decisions> out_{this, "out", "The commonest recent answer, uncertain without a majority"};
  Param<int> size_{this,
                   "size",
                   5,
                   "How many of the last answers vote",
                   {.min = 1, .max = 255, .role = Role::adjustable}};
  Param<bool> changes_{this,
                       "changes",
                       false,
                       "Emits an answer only when the winner changes",
                       {.role = Role::adjustable}};

  std::vector<Poll> polls_;

  void process(Step& step) override {
    const Decisions& in = step.read(in_);
    Decisions& out = step.write(out_);
    out.top = in.top;
    const bool tiled = !in.areas.empty();
    if (const size_t places = tiled ? in.rows() : 1; in.rows() > 0 && polls_.size() != places) {
      polls_.assign(places, {});
    }
    for (size_t row = 0; row < in.rows(); ++row) {
      Poll& poll = polls_[tiled ? row : 0];
      if (in.marks[row].gap) poll.forget_ballots();
      const auto candidates = std::span(in.candidates).subspan(row * in.top, in.top);
      const bool changed = poll.cast(in.answers[row], candidates, static_cast<size_t>(*size_));
      if (*changes_ && !changed) continue;
      out.marks.push_back(in.marks[row]);
      if (tiled) out.areas.push_back(in.areas[row]);
      append_result(poll, out);
    }
  }

  static void append_result(const Poll& poll, Decisions& out) {
    const Poll::Ballot& result = poll.result();
    Decision& answer = out.answers.emplace_back(result.answer);
    if (!poll.has_majority() && answer.status == Status::identified) {
      answer.status = Status::uncertain;
    }
    out.candidates.insert(out.candidates.end(), result.candidates.begin(), result.candidates.end());
  }

  void flush(Step& /*step*/) override { polls_.clear(); }
};

}  // namespace

RADIAL_NODE(Vote, "vote", "Steadies a stream of labels by a vote among the last few");

}  // namespace radial::output
