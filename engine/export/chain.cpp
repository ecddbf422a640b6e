#include "engine/export/chain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/rows.hpp"
#include "engine/description/naming.hpp"
#include "engine/graph/topology.hpp"
#include "engine/nodes/model_node.hpp"
#include "engine/plugins/registry.hpp"
#include "engine/run/session.hpp"
#include "radial/step.hpp"

namespace radial {
namespace {

const Cases kNoCases;

class CaseSource : public Source {
 public:
  CaseSource(Format format, const Cases* cases) : format_(std::move(format)), cases_(cases) {}

  void prepare() override { out_.set_format(format_); }

  bool read(Step& step) override {
    const Packet& given = cases_->at(next_);
    if (const auto* picture = std::get_if<Image>(&given)) {
      step.write<Image>(out_) = *picture;
    } else {
      Reals& rows = step.write<Reals>(out_) = std::get<Reals>(given);
      rows.marks.assign(rows.values.size() / rows.width, {.index = int64_t(next_)});
      rows.marks[0].gap = true;
    }
    return ++next_ < cases_->size();
  }

 private:
  Output<Packet> out_{this, "out", "The cases"};
  Format format_;
  const Cases* cases_;
  size_t next_ = 0;
};

class Tap : public Node {
 public:
  explicit Tap(Chain::Receiver receive) : receive_(std::move(receive)) {}

  void process(Step& step) override {
    const Packet& packet = step.read(in_);
    if (count_rows(&packet) > 0) receive_(packet, std::exchange(new_item_, false));
  }

  void flush(Step& /*step*/) override { new_item_ = true; }

 private:
  Input<Packet> in_{this, "in", "Any packet"};
  Chain::Receiver receive_;
  bool new_item_ = true;
};

void add_tap(Description& description, const std::string& behind, const Chain::Receiver& receive) {
  append_behind(description, behind, {.name = behind + "/tap", .type = "tap", .make = [receive] {
                                        return std::make_unique<Tap>(receive);
                                      }});
}

void run_to_end(Resolved resolved, std::atomic<bool>* stop = nullptr) {
  Session(std::move(resolved), {.threads = 1, .stop = stop}).runner(BadItem::is_fatal).run();
}

bool ships_model(const std::filesystem::path& name) {
  if (std::filesystem::is_regular_file(name)) return false;
  const auto is_named = [&](const KnownType& known) { return name == known.type->name; };
  if (std::ranges::none_of(list_node_types().types, is_named)) return false;
  const auto node = declaration_of({.type = name});
  const auto* learner = dynamic_cast<const Learner*>(node.get());
  return learner != nullptr && !learner->shipped_model().empty();
}

NodeDescription model_node(const std::filesystem::path& model,
                           std::span<const std::string> settings) {
  NodeDescription node{"model", ModelNode::kType, {{"location", model}}};
  if (ships_model(model)) node = {model, model};
  std::ranges::transform(settings, std::back_inserter(node.settings), parse_override);
  return node;
}

// It states no rate, so that nothing is resampled: the cases are at the model's own.
Format format_for(const Record& expected) {
  const std::string& kind = expected.texts("kind", 1)[0];
  if (kind == to_string(Kind::image)) return {.kind = Kind::image};
  if (kind != to_string(Kind::reals))
    throw Error(fmt::format("expected a model of real values or pictures, found one of {}", kind));
  Format format{.kind = Kind::reals};
  for (const std::string& name : expected.texts("channels")) format.channels.push_back({name});
  return format;
}

}  // namespace

Chain::Chain(const std::filesystem::path& model, std::span<const std::string> settings) {
  Description description;
  const std::string source = description.add<CaseSource>("cases", {}, input_, &kNoCases);
  append_behind(description, source, model_node(model, settings));
  resolved_ = resolve(description, Purpose::run, {});
  if (const NodeDescription& gate = resolved_.nodes[1]; gate.type == ModelNode::kType) {
    input_ = format_for(*gate.learned);
    first_ = 2;
  }
  graph_.emplace(fed_by(kNoCases), Options{});
  graph_->negotiate();
}

Resolved Chain::fed_by(const Cases& cases) const {
  Resolved resolved = resolved_;
  resolved.nodes[0].make = [this, &cases] { return std::make_unique<CaseSource>(input_, &cases); };
  return resolved;
}

Trace Chain::run(const Cases& cases) const {
  Trace trace(nodes().size() + 1);
  Resolved resolved = fed_by(cases);
  for (size_t link = 0; link < trace.size(); ++link) {
    add_tap(resolved, resolved_.nodes[first_ - 1 + link].name,
            [&packets = trace[link]](const Packet& packet, bool) { packets.push_back(packet); });
  }
  run_to_end(std::move(resolved));
  return trace;
}

void Chain::read(Description source, const Receiver& receive, std::atomic<bool>* stop) const {
  if (first_ > 1) append_behind(source, source.nodes.back().name, resolved_.nodes[1]);
  add_tap(source, std::string(source.nodes.back().name), receive);
  run_to_end(resolve(source, Purpose::run, {}), stop);
}

std::string name_in_model(const Vertex& vertex) {
  const std::string& name = vertex.description.name;
  return name.substr(name.find('/') + 1);
}

}  // namespace radial
