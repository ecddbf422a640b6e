#include "plugins/features/window/framer.hpp"

#include <doctest/doctest.h>

#include <numeric>
#include <random>

namespace radial::features {
namespace {

Codes counting_rows(size_t rows, size_t channels = 1) {
  Codes codes;
  codes.width = channels;
  codes.values.resize(rows * channels);
  std::iota(codes.values.begin(), codes.values.end(), 0);
  for (size_t row = 0; row < rows; ++row)
    codes.marks.push_back({.index = static_cast<int64_t>(row)});
  return codes;
}

struct Framed {
  std::vector<int64_t> starts;
  std::vector<std::string_view> labels;
  std::vector<std::vector<int16_t>> samples;

  bool operator==(const Framed&) const = default;
};

Framed frame_with(Cutter& cutter, const Codes& codes, const radial_window& shape,
                  size_t block_rows) {
  WindowCounts counts;
  Framer framer(shape, cutter, counts);
  Framed framed;
  for (size_t from = 0; from < codes.rows(); from += block_rows) {
    Codes block;
    block.width = codes.width;
    for (size_t row = from; row < std::min(from + block_rows, codes.rows()); ++row) {
      block.marks.push_back(codes.marks[row]);
      block.values.insert(block.values.end(), codes.row(row).begin(), codes.row(row).end());
    }
    Windows windows;
    framer.add(block, windows);
    if (from + block_rows >= codes.rows()) framer.end_run(windows);
    for (size_t row = 0; row < windows.rows(); ++row) {
      framed.starts.push_back(windows.marks[row].index);
      framed.labels.push_back(windows.marks[row].label.text());
      framed.samples.emplace_back(windows.window(row).begin(), windows.window(row).end());
    }
  }
  return framed;
}

/// Also checks that neither the backend nor the size of the blocks matters.
Framed frame(const Codes& codes, uint32_t size, uint32_t hop) {
  const radial_window shape{static_cast<uint32_t>(codes.width), size, hop};
  BlockCutter software;
  ClockedCutter hardware(nullptr);
  Framed framed = frame_with(software, codes, shape, codes.rows());
  for (const size_t block_rows : {1, 2, 3, 7, 64}) {
    CHECK(frame_with(software, codes, shape, block_rows) == framed);
    CHECK(frame_with(hardware, codes, shape, block_rows) == framed);
  }
  return framed;
}

TEST_CASE("ten samples give four windows of four with a hop of two") {
  const Framed framed = frame(counting_rows(10), 4, 2);
  CHECK(framed.starts == std::vector<int64_t>{0, 2, 4, 6});
  CHECK(framed.samples.back() == std::vector<int16_t>{6, 7, 8, 9});
}

TEST_CASE("no window spans a gap or two groups") {
  Codes codes = counting_rows(20);
  codes.marks[5].gap = true;
  for (size_t row = 12; row < 20; ++row) codes.marks[row].group = Symbol("second user");
  CHECK(frame(codes, 4, 2).starts == std::vector<int64_t>{0, 5, 7, 12, 14, 16});

  const Framed whole = frame(codes, 0, 0);
  CHECK(whole.starts == std::vector<int64_t>{0, 5, 12});
  CHECK(whole.samples[1] == std::vector<int16_t>{5, 6, 7, 8, 9, 10, 11});
}

TEST_CASE("a window whose label changes has none, even if it changes back") {
  Codes codes = counting_rows(14);
  const std::string_view labels = "aaaabbbbbbabbb";
  for (size_t row = 0; row < 14; ++row) codes.marks[row].label = Symbol(labels.substr(row, 1));
  CHECK(frame(codes, 4, 2).labels == std::vector<std::string_view>{"a", "", "b", "b", "", ""});
}

TEST_CASE("a missing code repeats the one before it, or is 0 at the start") {
  Codes codes = counting_rows(3, 2);
  codes.values = {kMissingCode, 5, 7, kMissingCode, kMissingCode, kMissingCode};
  CHECK(frame(codes, 3, 1).samples[0] == std::vector<int16_t>{0, 5, 7, 5, 7, 5});
}

TEST_CASE("a window with no value at all keeps its missing codes") {
  Codes codes = counting_rows(5, 1);
  codes.values = {7, kMissingCode, kMissingCode, kMissingCode, 9};
  const std::vector blank(2, kMissingCode);
  CHECK(frame(codes, 2, 1).samples ==
        std::vector<std::vector<int16_t>>{{7, 7}, blank, blank, {7, 9}});
}

TEST_CASE("both backends give the reference's windows") {
  std::mt19937 random;
  for (int trial = 0; trial < 200; ++trial) {
    const auto up_to = [&](uint32_t most) { return static_cast<uint32_t>(1 + random() % most); };
    const radial_window shape{up_to(4), up_to(20), up_to(30)};
    Codes codes = counting_rows(up_to(150), shape.channels);
    for (int16_t& code : codes.values) code = up_to(4) <= 1U + trial % 3 ? kMissingCode : code;

    std::vector<std::vector<int16_t>> expected;
    std::vector<int16_t> buffer(size_t{shape.size} * shape.channels);
    radial_window_state state{};
    for (size_t row = 0; row < codes.rows(); ++row) {
      codes.marks[row].gap = up_to(60) == 1;
      if (codes.marks[row].gap) state = {};
      if (!radial_window_push(&shape, &state, buffer.data(), codes.row(row).data())) continue;
      expected.push_back(buffer);
      if (radial_window_rows(&state) == 0) std::ranges::fill(expected.back(), kMissingCode);
    }
    CHECK(frame(codes, shape.size, shape.hop).samples == expected);
  }
}

}  // namespace
}  // namespace radial::features
