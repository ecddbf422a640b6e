// Launch lines:  chain...  where  chain = element ("!" element)...
//                          and  element = type key=value... | name. | name.port
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/description/errors.hpp"
#include "engine/description/naming.hpp"
#include "radial/description.hpp"

namespace radial {
namespace {

constexpr size_t kMaxLineBytes = 1 << 20;
constexpr size_t kMaxTokens = 20'000;

struct Token {
  std::string text;
  Place place;
  bool is_link = false;
};

// Appends what stands between the quote at `at` and its partner, and moves `at` to the partner.
void read_quoted(std::string_view line, size_t& at, std::string& text) {
  const size_t opening = at;
  for (++at; at < line.size() && line[at] != line[opening]; ++at) {
    const bool escape = line.substr(at).starts_with("\\\"") || line.substr(at).starts_with("\\\\");
    if (escape && line[opening] == '"') ++at;
    text += line[at];
  }
  if (at == line.size()) reject({.column = int(opening) + 1}, "this quote is never closed");
}

std::vector<Token> split_line(std::string_view line) {
  if (line.size() > kMaxLineBytes) reject({}, "the launch line is longer than the limit of 1 MiB");
  std::vector<Token> tokens;
  bool in_word = false;
  for (size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    const Place place{.column = int(at) + 1};
    if (letter == '!') tokens.push_back({"!", place, true});
    if (std::string_view("! \t\r\n").find(letter) != std::string_view::npos) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) tokens.push_back({"", place});
    if (letter == '"' || letter == '\'') {
      read_quoted(line, at, tokens.back().text);
    } else {
      tokens.back().text += letter;
    }
  }
  return tokens;
}

class LaunchParser {
 public:
  Description parse(const std::vector<Token>& tokens) {
    if (tokens.empty())
      reject({}, "the pipeline is empty; expected a line such as: testsrc ! nullsink");
    if (tokens.size() > kMaxTokens)
      reject({}, fmt::format("more than the limit of {} words", kMaxTokens));
    for (const Token& token : tokens) take(token);
    if (pending_link_) reject(*pending_link_, "expected a node after '!'");
    end_element();

    // Names are given last, so that one taken further on is passed over.
    for (NodeDescription& node : description_.nodes) {
      if (node.name.empty()) node.name = free_name(description_, node.type);
    }
    for (const Joint& joint : joints_) {
      description_.links.push_back({resolve(joint.from), resolve(joint.to), joint.place});
    }
    return std::move(description_);
  }

 private:
  struct Element {
    std::optional<size_t> node;  // its position, if it is declared here; else `reference` names it
    Endpoint reference;
    Place place;
    bool linked = false;
  };
  struct Joint {
    Element from;
    Element to;
    Place place;
  };

  void take(const Token& token) {
    if (token.is_link) {
      if (!current_ || pending_link_) reject(token.place, "expected a node before '!'");
      pending_link_ = token.place;
      current_->linked = true;
    } else if (std::optional<Setting> setting = split_assignment(token.text, token.place)) {
      set(std::move(*setting));
    } else {
      begin_element(token);
    }
  }

  void set(Setting setting) {
    if (setting.key.empty()) reject(setting.place, "expected KEY=VALUE, with no space around '='");
    if (!declared_ || pending_link_) {
      reject(setting.place, fmt::format("expected a node type before '{}='", setting.key));
    }
    const bool is_node_name = setting.key == "name";
    if (is_node_name ? !declared_->name.empty()
                     : std::ranges::count(declared_->settings, setting.key, &Setting::key) > 0) {
      reject(setting.place, fmt::format("'{}' is given twice", setting.key));
    }
    if (is_node_name) {
      declared_->name = std::move(setting.value);
    } else {
      declared_->settings.push_back(std::move(setting));
    }
  }

  void begin_element(const Token& token) {
    end_element();
    Element element{.reference = parse_endpoint(token.text), .place = token.place};
    const Endpoint& words = element.reference;
    if (!is_name(words.node) || !(words.port.empty() || is_name(words.port))) {
      reject(token.place,
             fmt::format("expected a node type, NAME. or KEY=VALUE, found '{}'; quote a value "
                         "that holds spaces, and put spaces around '!'",
                         token.text));
    }
    if (token.text == words.node) {
      element.node = description_.nodes.size();
      declared_ = NodeDescription{.type = token.text, .place = token.place};
    }
    if (pending_link_) {
      joints_.push_back({*current_, element, *std::exchange(pending_link_, std::nullopt)});
      element.linked = true;
      element.reference.port.clear();  // it named an input; the chain goes on from the output
    }
    current_ = element;
  }

  void end_element() {
    if (declared_) append_node(description_, *std::exchange(declared_, std::nullopt));
    if (current_ && !current_->node && !current_->linked) {
      reject(current_->place,
             fmt::format("'{}.{}' is linked to nothing; a file is given as location=FILE",
                         current_->reference.node, current_->reference.port));
    }
  }

  Endpoint resolve(const Element& element) const {
    if (element.node) return {description_.nodes[*element.node].name, {}};
    const auto& [name, port] = element.reference;
    if (!port.empty() && !has_node(description_, name)) {
      reject(
          element.place,
          fmt::format("no node is named '{0}'; a file is given as location={0}.{1}", name, port));
    }
    node_index(description_, name, element.place);
    return element.reference;
  }

  Description description_;
  std::vector<Joint> joints_;
  std::optional<Element> current_;
  std::optional<NodeDescription> declared_;  // still collecting its settings
  std::optional<Place> pending_link_;
};

}  // namespace

Description Description::parse(std::string_view line) {
  return LaunchParser().parse(split_line(line));
}

Description Description::parse(std::span<const std::string> words) {
  if (words.size() == 1) return parse(words[0]);  // the whole line, quoted
  std::vector<Token> tokens;
  int column = 1;
  for (const std::string& word : words) {
    tokens.push_back({word, {.column = column}, word == "!"});
    column += int(word.size()) + 1;
  }
  return LaunchParser().parse(tokens);
}

}  // namespace radial
