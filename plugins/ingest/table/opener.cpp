#include "plugins/ingest/table/opener.hpp"

#include <fmt/core.h>

#include <array>

#include "plugins/ingest/table/delimited.hpp"
#include "plugins/ingest/table/edge_impulse.hpp"
#include "plugins/ingest/table/libsvm.hpp"
#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

TableFormat format_by_name(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower.ends_with(".json")) return TableFormat::json;
  return lower.ends_with(".cbor") ? TableFormat::cbor : TableFormat::automatic;
}

// Some of these have lines that would pass for rows.
void refuse_other_formats(const Sample& sample, const Input& input) {
  if (sample.empty()) return;
  const std::string_view first = trim(sample.front().text);
  if (first.starts_with('{'))
    input.fail(0, "this looks like JSON; for Edge Impulse's, set format=json");
  if (first.starts_with("PK\3\4"))
    input.fail(0, "this is a workbook or an archive; save it as CSV");
  if (first.starts_with("\x1F\x8B")) input.fail(0, "this is compressed; pipe zcat into location=-");
  const auto binary = std::ranges::count_if(
      sample, [](const SampleLine& line) { return line.text.find('\0') != line.text.npos; });
  if (2 * static_cast<size_t>(binary) > sample.size()) {
    input.fail(0, "this is not UTF-8 text, since it has zero bytes; if it is text, set encoding=");
  }
}

}  // namespace

struct Opener::State {
  Options options;
  std::unique_ptr<Input> input;  // For a document, which is gathered whole.
  std::string document;
  std::unique_ptr<LineReader> lines;  // For text, which is streamed.
  Sampler sampler;

  std::unique_ptr<Reader> open_document(Patience patience) {
    for (std::array<char, 16 << 10> chunk; input->wait(std::exchange(patience, {}));) {
      const size_t count = input->read(chunk);
      if (count == 0) return read_edge_impulse(document, std::move(input), options);
      document.append(chunk.data(), count);
      if (document.size() > kMaxDocumentBytes) {
        input->fail(0, fmt::format("JSON and CBOR are limited to {} MB", kMaxDocumentBytes >> 20));
      }
    }
    return nullptr;
  }

  std::unique_ptr<Reader> open_text(Patience patience) {
    if (!sampler.gather(*lines, options, patience)) return nullptr;
    Sample sample = sampler.take();
    const bool automatic = options.format == TableFormat::automatic;
    if (automatic) refuse_other_formats(sample, lines->input());
    if (automatic ? looks_like_libsvm(sample) : options.format == TableFormat::libsvm) {
      lines->start_over();
      return read_libsvm(std::move(lines), sample, options);
    }
    return read_delimited(std::move(lines), std::move(sample), options);
  }
};

Opener::Opener(std::unique_ptr<Input> input, Options options) : state_(std::make_unique<State>()) {
  if (options.format == TableFormat::automatic) options.format = format_by_name(input->name());
  if (options.format == TableFormat::json || options.format == TableFormat::cbor) {
    state_->input = std::move(input);
  } else {
    state_->lines = std::make_unique<LineReader>(std::move(input), options);
  }
  state_->options = std::move(options);
}

Opener::~Opener() = default;

std::unique_ptr<Reader> Opener::open(Patience patience) {
  return state_->lines ? state_->open_text(patience) : state_->open_document(patience);
}

}  // namespace radial::table
