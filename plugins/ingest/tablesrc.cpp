#include <radial/plugin.hpp>
#include <radial/shared_layout.hpp>

#include "plugins/common/item_labels.hpp"
#include "plugins/ingest/table/census.hpp"
#include "plugins/ingest/table_source.hpp"

namespace radial::ingest {
namespace {

using table::TableFormat;

constexpr const char* kTableExtensions =
    ".csv .tsv .txt .dat .data .log .lvm .json .cbor .svm .libsvm .arff";

class TableSrc final : public TableSource, public SharesLayout {
  Param<Path> location_{this,
                        "location",
                        std::nullopt,
                        "A file, a pattern, a folder, or - for standard input",
                        {.required = true}};
  ItemLabels item_labels_{this};
  Choice<TableFormat> format_{this,
                              "format",
                              {{"auto", TableFormat::automatic},
                               {"csv", TableFormat::delimited},
                               {"libsvm", TableFormat::libsvm},
                               {"json", TableFormat::json},
                               {"cbor", TableFormat::cbor}},
                              "json and cbor are Edge Impulse's"};
  Param<int> width_{this,
                    "width",
                    std::nullopt,
                    "Features of a LIBSVM row; by default the model's, or the file's last index",
                    {.min = 1, .max = table::kMaxColumns}};
  Choice<bool> drop_broken_{this,
                            "broken",
                            {{"fail", false}, {"drop", true}},
                            "Whether a damaged CSV row fails the file, or is dropped and counted"};

  std::vector<table::Options::File> files_;
  table::Census census_;

  void prepare() override {
    TableSource::prepare();
    item_labels_.check();
    if (label_.given() && item_labels_.gives_label()) {
      throw UsageError("give either label or label-from");
    }
    if (group_.given() && item_labels_.gives_group()) {
      throw UsageError("give either group or group-from");
    }
  }

  bool live() const override {
    std::error_code ignored;
    return *location_ == "-" || is_other(std::filesystem::status(*location_, ignored));
  }

  std::vector<Item> items() override {
    if (*location_ == "-") return {{.name = "stdin"}};
    if (live()) return {{.name = location_->stem(), .path = *location_}};
    std::vector<Item> items = item_labels_.find(*location_, kTableExtensions);
    files_.clear();
    census_ = {};
    for (const Item& item : items) files_.push_back({item.path, item.label.text()});
    return items;
  }

  Names shared_layout() override {
    std::vector<Item> items;
    for (const auto& file : files_) items.push_back({.path = file.path});
    return channels_found_in(items);
  }

  std::unique_ptr<table::Input> connect(const Item& item, table::Options& options) override {
    options.format = *format_;
    options.width = static_cast<size_t>(width_.optional().value_or(0));
    options.drop_broken = *drop_broken_;
    options.run = files_;
    options.census = &census_;
    return table::file_input(item.path.empty() ? "-" : item.path);
  }

  Symbol label_of(const Item& item, const table::Schema& schema) const override {
    const bool by_custom = schema.named_by_label && !item_labels_.gives_label();
    return by_custom ? Symbol(name_to_first_dot(item.path)) : item.label;
  }
};

}  // namespace

RADIAL_NODE(TableSrc, "tablesrc",
            "Reads CSV and other logs, ARFF, LIBSVM, and Edge Impulse's JSON and CBOR", "*");

}  // namespace radial::ingest
