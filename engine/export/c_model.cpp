#include "engine/export/c_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "engine/core/text.hpp"
#include "engine/export/c_text.hpp"
#include "engine/export/formats.hpp"

namespace radial {
namespace {

// Of the public functions, with memset and memcpy.
constexpr size_t kGlueCodeBytes = 400;
constexpr size_t kGlueStackBytes = 32;

size_t rounded_up(size_t size, size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

}  // namespace

CModel::CModel(const Chain& model, std::string prefix, uint32_t most_rows)
    : chain(model), name(std::move(prefix)), max_samples(most_rows) {
  for (const Vertex& vertex : chain.nodes()) add(vertex);
}

void CModel::add(const Vertex& vertex) {
  const auto* node = dynamic_cast<const ExportsC*>(vertex.node.get());
  if (node == nullptr) refuse_node(vertex, "it has no portable C");

  const std::string& type = vertex.description.type;
  const bool repeated = std::ranges::count(chain.nodes(), type, [](const Vertex& each) {
                          return each.description.type;
                        }) > 1;
  stages_.push_back(
      {fmt::format("{}_{}{}_", name, c_word(type), repeated ? std::to_string(stages_.size()) : ""),
       CStage(max_samples)});
  try {
    node->export_c(stages_.back().c);
  } catch (const Error& error) {
    refuse_node(vertex, error.what());
  }

  const Kind kind = Chain::output_of(vertex).kind;
  if (takes_pictures() && (kind != Kind::image || stages_.size() > 1))
    refuse_node(vertex, "a model of pictures must be one node that gives a picture");
  if (!takes_pictures() && stages_.size() == 1 && kind != Kind::codes)
    refuse_node(vertex, "a model of samples must start by turning them into codes");
}

bool CModel::takes_whole_recordings() const {
  return std::ranges::any_of(stages_, [](const Stage& stage) { return !stage.c.end.empty(); });
}

std::map<std::string_view, std::string_view> CModel::sources() const {
  std::map<std::string_view, std::string_view> all;
  for (const Stage& stage : stages_) all.insert(stage.c.sources.begin(), stage.c.sources.end());
  return all;
}

std::string CModel::includes() const {
  std::set<std::string> lines;
  for (const Stage& stage : stages_) {
    for (const std::string_view header : stage.c.headers)
      lines.insert(fmt::format("#include \"reference/{}\"", header));
  }
  return join(lines, "\n");
}

std::string CModel::members() const {
  std::string text;
  for (const Stage& stage : stages_) {
    for (const CStage::Member& member : stage.c.members)
      text += fmt::format("\n  {} {}{}[{}];", member.type, stage.prefix, member.name, member.count);
  }
  return text;
}

std::string CModel::parameters(size_t stage) const {
  if (takes_pictures()) {
    return "\n    const uint8_t* pixels, int width, int height, ptrdiff_t stride, uint8_t* out,"
           "\n    ptrdiff_t out_stride, uint16_t* workspace";
  }
  if (stage == 0) return "unsigned channel, double value";
  return fmt::format(
      "\n    {0}_state* state, const int16_t* codes, uint32_t rows, {0}_result* result", name);
}

std::string CModel::expanded(size_t stage, std::string text) const {
  if (stage + 1 < stages_.size()) boost::replace_all(text, "$next", function(stage + 1));
  boost::replace_all(text, "$", stages_[stage].prefix);
  return text;
}

std::string CModel::definitions() const {
  std::string text;
  for (size_t i = stages_.size(); i-- > 0;) {
    const CStage& stage = stages_[i].c;
    text += fmt::format("\n/* {} */\n\n", c_word(name_in_model(chain.nodes()[i])));
    for (const CStage::Constant& constant : stage.constants) {
      text += c_wrapped(expanded(
                  i, fmt::format("static const {} ${}{} = {};", constant.type, constant.name,
                                 constant.is_array ? "[]" : "", constant.value.text))) +
              '\n';
    }
    const char* returned = takes_pictures() ? "void" : i == 0 ? "int16_t" : "int";
    text += expanded(
        i, fmt::format("\nstatic {} $run({}) {{{}\n}}\n", returned, parameters(i), stage.run));
    if (stage.end.empty()) continue;
    text += expanded(
        i, fmt::format("\nstatic int $end({0}_state* state, {0}_result* result) {{{1}\n}}\n", name,
                       stage.end));
  }
  return text;
}

std::string CModel::endings() const {
  std::string text;
  for (const Stage& stage : stages_) {
    if (!stage.c.end.empty())
      text += fmt::format("if (outcome == 0) outcome = {}end(state, result);\n  ", stage.prefix);
  }
  return text.empty() ? "(void)result;" : std::string(trim(text));
}

std::pair<std::string, uint32_t> CModel::checksum() const {
  std::vector<std::string> terms;
  uint32_t sum = 0;
  for (const Stage& stage : stages_) {
    for (const CStage::Constant& constant : stage.c.constants) {
      if (constant.value.has_address) continue;
      terms.push_back(
          fmt::format("{0}_byte_sum(&{1}{2}, sizeof {1}{2})", name, stage.prefix, constant.name));
      sum += constant.value.byte_sum;
    }
  }
  return {join(terms, " +\n         "), sum};
}

CModel::Footprint CModel::footprint() const {
  Footprint total{.code = kGlueCodeBytes, .state = sizeof(int16_t) * chain.input().channels.size()};
  size_t alignment = alignof(int16_t);
  for (const Stage& stage : stages_) {
    for (const CStage::Constant& constant : stage.c.constants) total.constants += constant.bytes;
    for (const CStage::Member& member : stage.c.members) {
      total.state = rounded_up(total.state, member.alignment) + member.count * member.size;
      alignment = std::max(alignment, member.alignment);
    }
    total.code += stage.c.code_bytes;
    total.stack = std::max(total.stack, stage.c.stack_bytes);
    total.words_per_column += stage.c.words_per_column;
  }
  for (const Symbol& label : chain.output().classes)
    total.constants += sizeof(uint32_t) + label.text().size() + 1;  // a pointer and a string
  total.state = rounded_up(total.state, alignment);
  total.stack += kGlueStackBytes * stages_.size();
  return total;
}

}  // namespace radial
