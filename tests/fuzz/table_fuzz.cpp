// Any bytes either read as a table or are refused with a ReadError. The last byte picks options.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "plugins/ingest/table/opener.hpp"

namespace radial::table {
namespace {

Options options_for(uint8_t choice) {
  constexpr TableFormat kFormats[] = {TableFormat::json, TableFormat::cbor, TableFormat::automatic,
                                      TableFormat::automatic};
  Options options{.format = kFormats[choice & 3]};  // A line feed picks the defaults.
  options.drop_broken = (choice & 4) != 0;
  if ((choice & 8) == 0) options.wanted = {"x", "y", "c3=a", "c3=b"};
  if ((choice & 9) == 1) options.wanted.resize(2);
  if ((choice & 16) != 0) options.label = "-1";
  if ((choice & 32) != 0) options.decimal = ',';
  if ((choice & 64) != 0) options.columns = {"time", "x", "y"};
  if ((choice & 128) != 0) options.time = "1";
  return options;
}

void read_all(std::string_view bytes, const Options& options) {
  const auto reader = Opener(memory_input("fuzz", bytes), options).open({});
  std::vector<double> values(reader->schema().channels.size());
  if (values.empty() || !std::isfinite(reader->schema().rate)) std::abort();
  // A short LIBSVM line can stand for many values.
  size_t budget = 1 << 20;
  for (RowNotes notes; budget > values.size() && reader->next(values, notes, {}) == Outcome::row;) {
    budget -= values.size();
    for (const double value : values) {
      if (std::isinf(value)) std::abort();
    }
  }
}

}  // namespace
}  // namespace radial::table

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  try {
    radial::table::read_all({reinterpret_cast<const char*>(data), size - 1},
                            radial::table::options_for(data[size - 1]));
  } catch (const radial::table::ReadError&) {
  }
  return 0;
}
