#include "plugins/common/rtl_design.hpp"

#include <fmt/format.h>

#include "embedded/kRtlBench.hpp"

namespace radial {
namespace {

constexpr int kBenchFieldBits = 32;

constexpr std::string_view kTopModule =
    R"(// {module}, set up for one model. Written by `radial export`.
module radial_{name} #(
    parameter Images = "memory"  // the folder of the memory images, as the tool will find it
) (
    input logic clk_i,
    input logic rst_ni,

    input logic in_valid_i,
    output logic in_ready_o,
    input logic [{input_top}:0] {input},

    output logic out_valid_o,
    input logic out_ready_i{ports}
);

  {module} #({parameters}
      .Images(Images)
  ) u_model (
      .*
  );

endmodule
)";

constexpr std::string_view kBenchModule =
    R"(// Checks radial_{name} against Radial's own answers. Written by `radial export`.
module radial_{name}_tb;

  logic clk_i, rst_ni, in_valid_i, in_ready_o, out_valid_o, out_ready_i;
{wires}
  radial_{name} u_design (.*);

  stream_tb #(
      .InBits({in_bits}),
      .OutBits({out_bits}),
      .Inputs({inputs}),
      .Outputs({outputs}),
      .Patience({patience})
  ) u_host (
      .clk_o(clk_i),
      .rst_no(rst_ni),
      .in_valid_o(in_valid_i),
      .in_ready_i(in_ready_o),
      .in_data_o({input}),
      .out_valid_i(out_valid_o),
      .out_ready_o(out_ready_i),
      .out_data_i({{{fields}}})
  );

endmodule
)";

constexpr std::string_view kReadmeSection = R"({summary}

The top module is `radial_{name}`, in `{name}/rtl/`. It reads its memory images from `{name}/memory/`.
Reset (`rst_ni`) is synchronous and active low. A word moves on a rising edge of `clk_i` at which its
stream's valid and ready are both high: `in_valid_i` and `in_ready_o`, `out_valid_o` and `out_ready_i`.

| Port | Bits | Meaning |
|---|--:|---|
{ports}
The test bench plays `test/inputs.hex` and compares {results} results with `test/expected.hex`, which
Radial computed; a line there lists the output ports, last first. It prints PASS, or fails at the
first difference.

```sh
cd {name}
verilator --binary -j 0 -Wall{unroll} -f files.f test/*.sv --top-module radial_{name}_tb
obj_dir/Vradial_{name}_tb
```

To synthesise it with Yosys:

```sh
cd {name}
yosys -p "read_verilog -sv -defer $(xargs < files.f); synth -top radial_{name}; splitnets; write_verilog netlist.v"
```
)";

std::string hex_text(const MemoryImage& image) {
  const uint64_t mask = (uint64_t{1} << image.bits) - 1;
  std::string text;
  for (size_t word = 0; word < image.words(); ++word) {
    for (size_t i = image.per_word; i-- > 0;) {
      text += fmt::format("{:0{}x}{}", image.numbers[word * image.per_word + i] & mask,
                          (image.bits + 3) / 4, i == 0 ? '\n' : '_');
    }
  }
  return text;
}

std::string top_module(const RtlDesign& design) {
  std::string ports;
  for (const RtlDesign::Port& port : design.outputs) {
    ports += fmt::format(",\n    output logic [{}:0] {}", port.bits - 1, port.name);
  }
  std::string parameters;
  for (const auto& [name, value] : design.parameters) {
    parameters += fmt::format("\n      .{}({}),", name, value);
  }
  return fmt::format(kTopModule, fmt::arg("name", design.name), fmt::arg("module", design.module),
                     fmt::arg("input", design.input.name),
                     fmt::arg("input_top", design.input.bits - 1), fmt::arg("ports", ports),
                     fmt::arg("parameters", parameters));
}

std::string bench_module(const RtlDesign& design, const MemoryImage& expected) {
  const auto wire = [](const RtlDesign::Port& port) {
    return fmt::format("  logic [{}:0] {};\n", port.bits - 1, port.name);
  };
  std::string wires = wire(design.input);
  std::vector<std::string> fields;
  for (const RtlDesign::Port& port : design.outputs) {
    wires += wire(port);
    fields.insert(fields.begin(), fmt::format("{}'({})", kBenchFieldBits, port.name));
  }
  return fmt::format(
      kBenchModule, fmt::arg("name", design.name), fmt::arg("wires", wires),
      fmt::arg("in_bits", design.input.bits), fmt::arg("out_bits", kBenchFieldBits * fields.size()),
      fmt::arg("inputs", design.stimulus.words()), fmt::arg("outputs", expected.words()),
      fmt::arg("patience", design.patience), fmt::arg("input", design.input.name),
      fmt::arg("fields", fmt::join(fields, ", ")));
}

/// Verilator gives up on a generate loop that is over 16 times its --unroll-count, 64 by default.
std::string unroll_option(size_t copies) {
  return copies < 1024 ? "" : fmt::format(" --unroll-count {}", copies / 16 + 1);
}

std::string readme_section(const RtlDesign& design, const std::string& summary, size_t results) {
  const auto row = [](const RtlDesign::Port& port) {
    return fmt::format("| `{}` | {} | {} |\n", port.name, port.bits, port.meaning);
  };
  std::string ports = row(design.input);
  for (const RtlDesign::Port& port : design.outputs) ports += row(port);
  return fmt::format(kReadmeSection, fmt::arg("summary", summary), fmt::arg("name", design.name),
                     fmt::arg("ports", ports), fmt::arg("results", results),
                     fmt::arg("unroll", unroll_option(design.most_copies)));
}

}  // namespace

RtlPart package(const RtlDesign& design, const std::string& summary) {
  const MemoryImage expected{design.expected, kBenchFieldBits, design.outputs.size()};
  RtlPart part{.readme = readme_section(design, summary, expected.words())};
  const auto add = [&](const std::string& path, std::string_view text) {
    part.files.push_back({design.name + "/" + path, std::string(text)});
  };
  std::string file_list;
  const auto add_source = [&](std::string_view name, std::string_view text) {
    const std::string path = fmt::format("rtl/{}", name);
    add(path, text);
    file_list += path + "\n";
  };
  for (const EmbeddedFile& source : design.sources) add_source(source.name, source.text);
  add_source(fmt::format("radial_{}.sv", design.name), top_module(design));
  add("files.f", file_list);
  for (const auto& [name, image] : design.images) add("memory/" + name + ".hex", hex_text(image));
  add("test/stream_tb.sv", embedded::kRtlBench[0].text);
  add(fmt::format("test/radial_{}_tb.sv", design.name), bench_module(design, expected));
  add("test/inputs.hex", hex_text(design.stimulus));
  add("test/expected.hex", hex_text(expected));
  return part;
}

}  // namespace radial
