#include <doctest/doctest.h>

#include "tests/engine/toy_nodes.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

// A description in one line, with all that counts and no places.
std::string outline(const Description& description) {
  std::string text;
  for (const NodeDescription& node : description.nodes) {
    text += node.name + ":" + node.type;
    for (const Setting& setting : node.settings)
      text += "[" + setting.key + "=" + setting.value + "]";
    text += ' ';
  }
  for (const auto& [from, to, place] : description.links)
    text += from.node + "." + from.port + ">" + to.node + "." + to.port + " ";
  return text;
}

Description from_yaml(std::string_view text, const std::vector<std::string>& overrides = {}) {
  const TempDir folder;
  return Description::load(folder.write("p.yaml", text), overrides);
}

TEST_CASE("a launch line, shell words, YAML and C++ build the same description") {
  const std::string expected =
      "i:src[location=my file!.jpg] n:net canny0:canny[low=1] i.>n. i.>canny0. canny0.>n.target ";
  CHECK(outline(Description::parse(
            "src location='my file!.jpg' name=i!net name=n\n i. ! canny low=\"1\" ! n.target")) ==
        expected);

  const std::vector<std::string> words{"src",    "location=my file!.jpg",
                                       "name=i", "!",
                                       "net",    "name=n",
                                       "i.",     "!",
                                       "canny",  "low=1",
                                       "!",      "n.target"};
  CHECK(outline(Description::parse(words)) == expected);

  CHECK(outline(from_yaml("nodes:\n  i: {type: src, location: my file!.jpg}\n  n: {type: net}\n  "
                          "canny0: {type: canny, low: 1}\n"
                          "links:\n  - i ! n\n  - i ! canny0 ! n.target\n")) == expected);

  Description built;
  built.add("src", {{"name", "i"}, {"location", "my file!.jpg"}});
  built.add("net", {{"name", "n"}});
  CHECK(built.add("canny", {{"low", "1"}}) == "canny0");
  built.link("i ! n");
  built.link("i ! canny0 ! n.target");
  CHECK(outline(built) == expected);
}

TEST_CASE("an automatic name passes over one that is taken further on") {
  CHECK(outline(Description::parse("a ! a name=a0")) == "a1:a a0:a a1.>a0. ");
}

TEST_CASE("a wrong launch line is refused with the place and the cause") {
  const std::pair<const char*, const char*> cases[] = {
      {"", "the pipeline is empty"},
      {"! log", "column 1: expected a node before '!'"},
      {"counter ! ! log", "column 11: expected a node before '!'"},
      {"counter !", "column 9: expected a node after '!'"},
      {"counter items='a ! log", "column 15: this quote is never closed"},
      {"counter packets=1 packets=2 ! log", "column 19: 'packets' is given twice"},
      {"counter packets = 1 ! log", "no space around '='"},
      {"counter photo.jpg ! log", "a file is given as location=photo.jpg"},
      {"counter name=c ! log c.", "'c.' is linked to nothing"},
      {"counter name=x ! log name=x", "two nodes are named 'x'"},
      {"counter name=first  frist. ! log", "no node is named 'frist'; did you mean 'first'?"},
      {"counter ! modle", "column 11: unknown node type 'modle'; did you mean 'model'?"},
      {"counter pakets=1 ! log",
       "column 9: counter0: unknown parameter 'pakets'; did you mean 'packets'?"},
      {"counter packets=0 ! log", "expected a whole number of at least 1, found '0'"},
      {"counter packets=1.5 ! log", "expected a whole number"},
      {"counter ! adder amount=1,5 ! log", "expected a number from -1000 to 1000, found '1,5'"},
      {"counter ! adder amount=nan ! log", "expected a number"},
      {"counter ! adder fault=fatl ! log",
       "one of input, fatal, foreign, found 'fatl'; did you mean 'fatal'?"},
      {"counter backend=hardware ! log", "counter runs only on the host"},
      {"counter ! a.othr  adder name=a ! log", "a has no input 'othr'; did you mean 'other'?"},
      {"counter ! log ! log", "log0 has no output"},
      {"counter ! a.other  adder name=a ! log", "a: nothing is linked to its input 'in'"},
      {"counter ! log name=l  counter ! l.", "l.in is already fed by counter0"},
      {"counter ! adder name=a ! adder ! a.other", "the links form a loop"},
      {"counter ! adder", "adder0: its results go nowhere"},
      {"counter ! canny ! nullsink",
       "cannot link counter0 to canny0.in: expected image, found reals"},
      {"counter ! identity ! canny ! nullsink", "expected image, found reals"},
      {"imagesrc ! nullsink", "imagesrc0: location= is required"},
  };
  for (const auto& entry : cases) {
    CHECK_HOLDS(message_of<UsageError>([&] { return Pipeline(toy_pipeline(entry.first)); }),
                entry.second);
  }
}

TEST_CASE("wrong YAML is refused with file, line and column") {
  const std::pair<const char*, const char*> cases[] = {
      {"nodes:\n  a: {type: testsrc}\n  a: {type: nullsink}\nlinks: []",
       "p.yaml:3:3: 'a' is given twice"},
      {"nodes: {a: {type: testsrc}}\nlinsk: []",
       "p.yaml:2:1: unknown key 'linsk' in a description; did you mean 'links'?"},
      {"nodes:\n  a: {type: testsrc, rows: 0}\nlinks: []",
       "p.yaml:2:22: a: rows: expected a whole number from 1"},
      {"nodes:\n  a: {rows: 1}\nlinks: []", "p.yaml:2:3: a: expected the key 'type'"},
      {"nodes: {a: {type: testsrc}}\nlinks:\n  - a ! b", "p.yaml:3:5: no node is named 'b'"},
      {"nodes: [a]\nlinks: []", "nodes: expected a map"},
      {"nodes:\n  a:\n    type: x\n    location: {stem}\nlinks: []",
       "quote text that starts with '{'"},
      {"nodes: {a: {type: x, k: '${dat}'}}\nlinks: []\nvars: {data: 1}",
       "unknown variable 'dat'; did you mean 'data'?"},
      {"nodes: {a: {type: x, k: '${v}'}}\nlinks: []\nvars: {v: }",
       "give it one with --set v=VALUE"},
      {"nodes: {a: {type: x, k: '${v}'}}\nlinks: []\nvars: {v: '${v}${v}'}",
       "does a variable hold itself?"},
      {"nodes: &a {x: *a}", "an anchor cannot contain itself"},
      {"nodes:\n\ta: {type: x}", "not tabs"},
      {"nodes: {a: {type: x, k: ${v}/b.csv}}", "put quotes around"},
      {"nodes:\n  a:\n    k: *.csv", "put quotes around"},
      {"a: 1\n---\nb: 2", "found a second"},
      {",\n", "not valid YAML"},
      {"", "found an empty file"},
      {"radial_model: 1", "this is a model"},
  };
  for (const auto& entry : cases) {
    CHECK_HOLDS(message_of<UsageError>([&] { return Pipeline(from_yaml(entry.first)); }),
                entry.second);
  }
}

TEST_CASE("YAML built to explode is refused") {
  CHECK_HOLDS(message_of<UsageError>([] { from_yaml(std::string(10'000, '[')); }),
              "nested deeper than");
  std::string laughs = "l0: &l0 [x, x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 12; ++level) {
    const std::string name = "l" + std::to_string(level);
    laughs += name + ": &" + name + " [";
    for (int copy = 0; copy < 10; ++copy) laughs += "*l" + std::to_string(level - 1) + ", ";
    laughs += "]\n";
  }
  CHECK_HOLDS(message_of<UsageError>([&] { from_yaml(laughs); }), "with aliases written out");
}

TEST_CASE("YAML as people save it reads like clean YAML") {
  const std::string expected = "a:x[k=1][m=p,q\\,r] b:x[k=2][m=p,q\\,r] a.>b. ";
  const std::string clean =
      "nodes:\n  a: &a {type: x, k: 1, m: [p, 'q,r']}\n  b: {<<: *a, k: 2}\nlinks:\n  - a ! b\n";
  CHECK(outline(from_yaml(clean)) == expected);

  std::string windows = "\xEF\xBB\xBF";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : "---\n# a comment\n" + clean + "...\n") {
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    utf16 += {letter, '\0'};
  }
  CHECK(outline(from_yaml(windows)) == expected);
  CHECK(outline(from_yaml(utf16)) == expected);
}

TEST_CASE("010 is ten") {
  std::string log;
  Pipeline(toy_pipeline("counter packets=1 ! adder amount=010 ! log", &log)).run();
  CHECK(log == "10 | done");
}

TEST_CASE("paths start at the YAML file, unless they start with a variable that the user set") {
  const TempDir folder;
  const std::string file = folder.write(
      "jobs/p.yaml",
      "nodes: {a: {type: x, location: '${data}/t.csv'}}\nlinks: []\nvars: {data: ../d}");
  const Setting written = Description::load(file).nodes[0].settings[0];
  CHECK(written.folder / written.value == folder.path() / "jobs/../d/t.csv");

  const std::vector<std::string> overrides{"data=my.${data}", "a.rows=2.5"};
  const Description overridden = Description::load(file, overrides);
  CHECK(outline(overridden) == "a:x[location=my.${data}/t.csv][rows=2.5] ");
  CHECK(overridden.nodes[0].settings[0].folder.empty());
}

TEST_CASE("a description that was pasted from a page is refused with the cause") {
  const TempDir folder;
  const auto refusal = [&](const std::string& text) {
    return message_of<UsageError>([&] { Description::load(folder.write("pasted.yaml", text)); });
  };
  CHECK_HOLDS(refusal("```yaml\nnodes: {}\n```\n"), "leave out the ``` lines");
  CHECK_HOLDS(refusal("nodes:\n  a:\n    type:\u00A0testsrc\n    packets: 1\n"), "no-break space");
  CHECK_HOLDS(refusal("nodes:\n  a:\n    type:\u00A0testsrc\n"), "no-break space");
}

}  // namespace
}  // namespace radial::test
