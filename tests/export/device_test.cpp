// The exported C on a Cortex-M3: built by arm-none-eabi-gcc, run by QEMU, measured from the ELF.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdio>

#include "tests/export/models.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

const std::string kArmGcc = fmt::format(
    "arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -Os -ffunction-sections -fdata-sections "
    "-Wl,--gc-sections {} ",
    kStrictC);

std::string firmware_file(std::string_view name) {
  return fmt::format("'{}/{}'", source_path("tests/export/firmware").string(), name);
}

std::string on_qemu(std::string_view elf, std::string_view arguments = {}) {
  return fmt::format(
      "timeout 300 qemu-system-arm -M mps2-an385 -display none -monitor none -serial none "
      "-semihosting-config enable=on,target=native{} -kernel {}",
      arguments, elf);
}

void link_firmware(const Trial& trial, std::string_view way) {
  trial.run(fmt::format("{0} -D{1} -Iout --specs=nano.specs -nostartfiles -T {2} {3} *.o -o {1}",
                        kArmGcc, way, firmware_file("board.ld"), firmware_file("firmware.c")));
}

struct Measured {
  size_t flash = 0;  ///< Of a whole firmware, its vectors and its main loop included.
  size_t state = 0;
  size_t stack = 0;  ///< The deepest in the self-test, whose own frame is included.
};

Measured measure(const Trial& trial) {
  trial.run(kArmGcc + "-c out/model.c out/model_selftest.c out/reference/*.c");
  for (const char* way : {"SELF_TEST", "REALS", "CODES"}) link_firmware(trial, way);

  Measured measured{.stack = std::stoul(trial.run(on_qemu("SELF_TEST") + " 2>&1"))};
  const std::string sizes = trial.run("arm-none-eabi-size REALS | tail -1");
  REQUIRE(std::sscanf(sizes.c_str(), "%zu %*u %zu", &measured.flash, &measured.state) == 2);
  MESSAGE(fmt::format("{}: flash {} (stated {}), state {}, stack {} (stated {})", trial.kind.name,
                      measured.flash, trial.stated("flash: at most "), measured.state,
                      measured.stack, trial.stated("and at most ")));
  return measured;
}

void check_statement(size_t stated, size_t measured, size_t slack) {
  CHECK(stated >= measured);
  CHECK(stated <= measured + slack);
}

// Runs the self-test, and holds the export to what it says of itself.
Measured check_on_device(const Trial& trial) {
  const Measured measured = measure(trial);
  check_statement(trial.stated("flash: at most "), measured.flash, 1500);
  check_statement(trial.stated("and at most "), measured.stack, 200);

  const auto symbols = [&](std::string_view elf, std::string_view pattern) {
    return trial.attempt(fmt::format("arm-none-eabi-nm -j {} | grep -E '{}'", elf, pattern)).out;
  };
  constexpr std::string_view kSoftFloat = "^__aeabi_(c?[df]|u?[il]2[df])";
  CHECK(symbols("CODES", kSoftFloat) == "");
  CHECK(symbols("REALS", "alloc|sbrk") == "");
  if (!trial.kind.test_files.empty()) {
    CHECK_HOLDS(symbols("REALS", kSoftFloat), "__aeabi_dmul");
    check_statement(trial.stated("RAM: "), measured.state, 0);
  }
  return measured;
}

void check_rows_on_device(const Trial& trial) {
  trial.run(
      fmt::format("{} --specs=rdimon.specs -Wl,--section-start=.vectors=0,--no-gc-sections "
                  "{} out/model_host.c *.o -o HOSTED",
                  kArmGcc, firmware_file("hosted.c")));
  const std::string answers =
      trial.run(fmt::format("for file in {}; do ln -sf \"$file\" rows.csv && {} || exit; done",
                            trial.kind.test_files, on_qemu("HOSTED", ",arg=host,arg=rows.csv")));
  REQUIRE(!answers.empty());
  const bool same = answers == trial.radial_answers();
  CHECK(same);
}

void check_fit(const Trial& trial, size_t flash, size_t ram) {
  const Measured measured = check_on_device(trial);
  CHECK(measured.flash <= flash);
  CHECK(measured.state + measured.stack <= ram);
  check_rows_on_device(trial);
}

}  // namespace

TEST_CASE(
    "every kind of model passes its self-test on a Cortex-M3, within the size that it states") {
  for (const auto& kinds : {sensor_kinds(), edge_kinds()}) {
    for (const ModelKind& kind : kinds) {
      CAPTURE(kind.name);
      check_on_device(Trial(kind));
    }
  }
}

TEST_CASE("a Cortex-M3 gives Radial's answers, and finds a flipped bit in its flash") {
  const Trial trial(kind_named("table"));
  measure(trial);
  check_rows_on_device(trial);

  trial.run("arm-none-eabi-objcopy -O binary SELF_TEST good.bin");
  std::string flash = read_bytes(trial / "good.bin");
  flash.at(std::stoul(trial.run("arm-none-eabi-nm SELF_TEST | grep rce_radii"), nullptr, 16)) ^= 1;
  trial.write("bad.bin", flash);
  CHECK(trial.attempt(on_qemu("good.bin")).status == 0);
  CHECK(trial.attempt(on_qemu("bad.bin")).status == 1);
}

TEST_SUITE("data") {
  TEST_CASE("gas at 99.0% fits 8 KB of flash and 1 KB of RAM") {
    const Trial trial(gas_kind());
    check_fit(trial, 8192, 1024);

    const std::string report = trial.run(
        "radial launch --report - tablesrc location=$RADIAL_DATA_DIR/gas/test.csv label=gas ! "
        "model location=model.yaml ! score");
    const double accuracy =
        std::stod(report.substr(report.find(':', report.find("\"accuracy\"")) + 1));
    MESSAGE("accuracy ", accuracy);
    CHECK(accuracy >= 0.99);
  }

  TEST_CASE("activity fits 16 KB of flash and 4 KB of RAM") {
    const Trial trial(activity_kind());
    check_fit(trial, 16384, 4096);
  }
}

}  // namespace radial::test
