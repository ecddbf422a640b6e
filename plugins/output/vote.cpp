#include <radial/plugin.hpp>
#include <vector>

#include "plugins/output/poll.hpp"

namespace radial::output {
namespace {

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
