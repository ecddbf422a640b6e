#include <algorithm>
#include <map>

#include "engine/core/leftovers.hpp"
#include "engine/core/messages.hpp"
#include "engine/jobs/journal.hpp"
#include "engine/jobs/parts.hpp"
#include "engine/jobs/result.hpp"
#include "engine/jobs/visit.hpp"

namespace radial {
namespace {

namespace fs = std::filesystem;

class ItemVisit final : private Supervisor {
 public:
  // Sorts the items into finished and pending, and leaves only the pending ones in the feeder.
  explicit ItemVisit(const Visit& visit) : visit_(visit), survey_(visit.survey) {
    const std::vector<Digest> journal = read_journals(visit.slot.files_of(kJournalExtension));
    inputs_.resize(survey_.feeder().items().size());
    survey_.feeder().skip_items([&](const Item& item) {
      if (visit.part != nullptr && item.index % visit.part->count != visit.part->index) return true;
      inputs_[item.index] = survey_.inputs(item);
      if (journal.empty()) return false;
      const Digest entry = entry_of(item);
      if (!std::ranges::binary_search(journal, entry)) return false;
      finished_.push_back(entry);
      return true;
    });
  }

  Outcome list() const {
    Outcome outcome{pending().empty() ? Outcome::State::ended : Outcome::State::pending};
    for (const Item& item : pending()) outcome.pending_items.push_back(item.path);
    return outcome;
  }

  StepReport execute() {
    if (pending().empty()) return recall();
    Leftovers leftovers;
    for (const Item& item : pending()) {
      for (const fs::path& output : survey_.outputs(item)) leftovers.remove_for(output);
    }
    journal_.emplace(begin_journal());
    Runner& runner = survey_.session().runner();
    runner.supervise(*this);
    runner.run();
    return keep(survey_.session().report());
  }

  StepReport gather() {
    std::vector<RunReport> parts;
    for (const fs::path& file : visit_.slot.files_of(kResultExtension)) {
      std::optional<TaskResult> part = read_result(file);
      if (file != visit_.slot.file(kResultExtension) && is_current(part))
        parts.push_back(std::move(part->report));
    }
    if (parts.empty() && pending().empty()) return recall();
    RunReport sum = sum_of_parts(parts, survey_.session().report());
    sum.failures = explain_pending(sum.failures);
    begin_journal();
    const size_t earlier = inputs_.size() - std::clamp(sum.items, pending().size(), inputs_.size());
    StepReport report = keep(std::move(sum));
    report.skipped = earlier;  // the workers' own items are finished too by now
    return report;
  }

 private:
  bool wants_pause() const override { return false; }
  void on_pause() override {}

  // The item's files are in place by now. After a stop request it may have been cut short.
  void on_step(const Carrier& carrier) override {
    if (carrier.step.ends_item() && !stop_requested(visit_.options))
      journal_->add(entry_of(carrier.step.item()));
  }

  const std::vector<Item>& pending() const { return survey_.feeder().items(); }
  Digest entry_of(const Item& item) const {
    return seal(inputs_[item.index], survey_.outputs(item));
  }
  bool is_current(const std::optional<TaskResult>& result) const {
    return result && result->key == hex(survey_.recipe());
  }

  // Starts afresh from what is still true, so that a journal is never longer than its items.
  fs::path begin_journal() const {
    fs::path journal = visit_.slot.file(kJournalExtension, visit_.part);
    write_journal(journal, finished_);
    if (visit_.part != nullptr) return journal;
    for (const fs::path& file : visit_.slot.files) {
      if (file != journal && file != visit_.slot.file(kResultExtension)) fs::remove(file);
    }
    return journal;
  }

  StepReport keep(RunReport run) const {
    write_result(visit_.slot.file(kResultExtension, visit_.part), {hex(survey_.recipe()), run});
    StepReport report{std::move(run)};
    report.skipped = finished_.size();
    return report;
  }

  StepReport recall() const {
    std::optional<TaskResult> last = read_result(visit_.slot.file(kResultExtension));
    StepReport report{is_current(last) ? std::move(last->report) : survey_.session().report()};
    report.failures.clear();  // those items are gone, or were done since
    report.skipped = finished_.size();
    report.reused = true;
    return report;
  }

  std::vector<ItemFailure> explain_pending(const std::vector<ItemFailure>& known) const {
    std::map<std::string_view, std::string_view> messages;
    for (const auto& [item, message] : known) messages[item] = message;
    std::vector<ItemFailure> failures;
    for (const Item& item : pending()) {
      const std::string& name = item.path.native();
      const auto found = messages.find(name);
      failures.push_back({name, found != messages.end() ? std::string(found->second)
                                                        : name + ": no worker finished it"});
      say(visit_.options, Severity::error, failures.back().message);
    }
    return failures;
  }

  const Visit& visit_;
  Survey& survey_;
  std::vector<Digest> inputs_;  // by item, from before any was read
  std::vector<Digest> finished_;
  std::optional<JournalAppender> journal_;
};

}  // namespace

Outcome visit_items(const Visit& visit) {
  ItemVisit items(visit);
  if (visit.mode == Mode::list) return items.list();
  return {Outcome::State::ended, visit.mode == Mode::gather ? items.gather() : items.execute()};
}

}  // namespace radial
