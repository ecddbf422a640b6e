// `radial export --format rtl`, followed by the commands that its README gives.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <filesystem>
#include <string>
#include <utility>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

class RtlExport {
 public:
  /// `design` is the folder that the model's node writes.
  RtlExport(const std::string& training, const std::string& options, std::string design)
      : design_(std::move(design)) {
    must_run("radial train -o model.yaml " + training, folder_.path());
    must_run("radial export model.yaml --format rtl -o out " + options, folder_.path());
  }

  std::string read(const std::string& file) const { return read_bytes(out() / file); }

  void check_bench_passes() const { check_passes(readme_block(1)); }

  /// Changes the first digit of each image in turn.
  void check_bench_sees_damage(int images) const {
    for (const auto& image : std::filesystem::directory_iterator(out() / design_ / "memory")) {
      const std::string file = image.path().lexically_relative(folder_.path());
      CAPTURE(file);
      const std::string sound = read_bytes(image);
      folder_.write(file, (sound[0] == '0' ? "1" : "0") + sound.substr(1));
      check_bench_fails(design_, "FAIL: output");
      folder_.write(file, sound);
      --images;
    }
    CHECK(images == 0);
  }

  void check_bench_fails(const std::string& from, const std::string& message) const {
    const Outcome outcome =
        shell(fmt::format("ulimit -c 0; '{0}/{1}/obj_dir/Vradial_{1}_tb'", out().string(), design_),
              out() / from);
    CHECK(outcome.status != 0);
    CHECK_HOLDS(outcome.out, message);
  }

  /// The gates that Yosys makes of it, ROMs and all, pass the bench too.
  void check_synthesis() const {
    if (shell("command -v yosys", out()).status != 0) return;
    // Verilator 5.006 gets gate-level netlists wrong without -fno-const-bit-op-tree.
    check_passes(fmt::format(R"({}
        verilator --binary -fno-const-bit-op-tree -Wno-fatal netlist.v test/*.sv -o gates
        obj_dir/gates)",
                             readme_block(2)));
  }

 private:
  /// The README's shell block of this number.
  std::string readme_block(int number) const {
    return must_run(
        fmt::format("awk '/^```/ {{ ++fences; next }} fences == {}' README.md", 2 * number - 1),
        out());
  }

  void check_passes(const std::string& script) const {
    // The bench is too short to be worth optimising.
    const Outcome outcome = shell(
        "set -e; export MAKEFLAGS='OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0'\n" + script,
        out());
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    CHECK_HOLDS(outcome.out, "PASS");
  }

  std::filesystem::path out() const { return folder_.path() / "out"; }

  TempDir folder_;
  std::string design_;
};

TEST_CASE("an exported classifier with a projection passes its bench, unless it is damaged") {
  const RtlExport exported(
      "tablesrc location=$SAMPLES/digits/train.csv label=digit ! rce neurons=10 bytes=5",
      "--set rce0.lanes=2 --set rce0.units=12", "rce");
  CHECK_HOLDS(exported.read("README.md"), "- digitize0\n");
  CHECK_HOLDS(exported.read("rce/rtl/radial_rce.sv"), ".Units(12)");
  exported.check_bench_passes();
  exported.check_bench_sees_damage(6);
  exported.check_bench_fails(".", "cannot open test/inputs.hex");
}

TEST_CASE("an exported classifier of the paper's kind passes its bench, and synthesises") {
  const TempDir data;
  const std::string table = data.write(
      "rows.csv",
      "a,b,c,kind\n0,1,9,007\n1,0,8,007\n9,8,0,\"a,b\"\n8,9,1,\"a,b\"\n5,0,0,Größe\n4,1,1,Größe\n");
  const RtlExport exported(
      fmt::format("tablesrc location={} label=kind ! rce learner=dda metric=l1", table),
      "--set rce0.lanes=2", "rce");
  for (const char* label : {"\"007\"\n", "\"a,b\"\n", "\"Größe\"\n"}) {
    CHECK_HOLDS(exported.read("rce/labels.txt"), label);
  }
  exported.check_bench_passes();
  exported.check_bench_sees_damage(3);
  exported.check_synthesis();
}

TEST_CASE("an exported edge network passes its bench, unless it is damaged, and synthesises") {
  const RtlExport exported(
      "imagesrc location=$SAMPLES/photos/camera.jpg name=i ! rbfnn name=n tf=64 i. ! canny ! "
      "n.target",
      "--set n.lanes=2", "rbfnn");
  CHECK_HOLDS(exported.read("README.md"), "n: the input stage");
  CHECK_HOLDS(exported.read("README.md"), "n: hysteresis");
  exported.check_bench_passes();
  exported.check_bench_sees_damage(3);
  exported.check_synthesis();
}

}  // namespace
}  // namespace radial::test
