// Small nodes whose right answers are obvious, for testing the engine without any plugin.
#pragma once

#include <atomic>
#include <memory>
#include <radial/pipeline.hpp>
#include <radial/plugin.hpp>
#include <string>
#include <thread>
#include <vector>

namespace radial::test {

/// Item i gives `packets` packets of one row; the row of packet p holds 100 i + p in each column.
struct Counter : Source {
  Output<Reals> out{this, "out", "Counts"};
  Param<Names> names{this, "items", Names{"a"}, "The items' names"};
  Param<int> packets{this, "packets", 3, "Packets an item", {.min = 1}};
  Param<bool> widens{this, "widens", false, "Item i has i + 1 columns"};
  Param<bool> once{this, "live", false, "Cannot be replayed"};
  Param<int> bad{this, "bad", -1, "The value at which reading fails"};
  std::shared_ptr<std::atomic<int>> reads;
  size_t opened = 0;

  explicit Counter(
      std::shared_ptr<std::atomic<int>> read_count = std::make_shared<std::atomic<int>>())
      : reads(std::move(read_count)) {}

  std::vector<Item> items() override {
    std::vector<Item> all;
    for (const std::string& item : *names) all.push_back({.name = item});
    return all;
  }
  bool live() const override { return *once; }
  void open(const Item& item) override {
    opened = item.index;
    Format format;
    for (size_t i = 0; i <= (*widens ? opened : 0); ++i)
      format.channels.push_back({"c" + std::to_string(i)});
    out.set_format(format);
  }
  bool read(Step& step) override {
    ++*reads;
    const auto value = int64_t(100 * opened) + step.number();
    if (value == *bad) throw InputError("unreadable");
    Reals& rows = step.write(out);
    rows.width = out.format().channels.size();
    rows.marks.push_back({.index = step.number()});
    rows.values.assign(rows.width, double(value));
    return step.number() + 1 < *packets;
  }
};

/// Adds a constant, after a pause that varies, so that workers overtake each other.
struct Adder : Node {
  enum class Fault : uint8_t { input, fatal, foreign };

  Input<Reals> in{this, "in", "Rows"};
  Input<Reals> other{this, "other", "Rows to add too", Need::optional};
  Output<Reals> out{this, "out", "Sums"};
  Param<double> amount{this, "amount", 0, "What to add", {.min = -1000, .max = 1000}};
  Param<int> bad{this, "bad", -1, "The value at which it throws"};
  Choice<Fault> fault{
      this,
      "fault",
      {{"input", Fault::input}, {"fatal", Fault::fatal}, {"foreign", Fault::foreign}},
      "What it throws"};
  Param<bool> mute{this, "mute", false, "Gives nothing"};
  size_t width = 0;

  Ordering ordering() const override { return Ordering::any; }
  void negotiate() override {
    width = in.format().channels.size();
    Node::negotiate();
  }
  void process(Step& step) override {
    const Reals& rows = step.read(in);
    if (int(rows.values[0]) % 3 == 0) std::this_thread::sleep_for(std::chrono::microseconds(50));
    if (rows.width != width) throw Error("a packet overtook its format");
    if (rows.values[0] == *bad && *fault == Fault::input) throw InputError("bad value");
    if (rows.values[0] == *bad && *fault == Fault::fatal) throw std::logic_error("broken");
    if (rows.values[0] == *bad) throw 42;
    if (*mute) return;
    const Reals* extra = step.find(other);
    for (double& value : (step.write(out) = rows).values)
      value += *amount + (extra ? extra->values[0] : 0);
  }
};

/// Writes down each row's first value, "|" at an item's end, and "done" at the run's.
struct Log : Node {
  Input<Reals> in{this, "in", "Rows"};
  std::string* text;

  explicit Log(std::string* destination) : text(destination) {}
  void process(Step& step) override { *text += std::to_string(int(step.read(in).values[0])) + ' '; }
  void flush(Step& step) override { *text += step.failed() ? "failed| " : "| "; }
  void finish() override { *text += "done"; }
};

/// Parses `line`, with counter, adder and log standing for the nodes above.
inline Description toy_pipeline(std::string_view line, std::string* log = nullptr) {
  Description description = Description::parse(line);
  for (NodeDescription& node : description.nodes) {
    if (node.type == "counter") node.make = [] { return std::make_unique<Counter>(); };
    if (node.type == "adder") node.make = [] { return std::make_unique<Adder>(); };
    if (node.type == "log") node.make = [log] { return std::make_unique<Log>(log); };
  }
  return description;
}

}  // namespace radial::test
