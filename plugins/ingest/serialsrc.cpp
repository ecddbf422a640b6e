#include <radial/plugin.hpp>

#include "plugins/ingest/serial_input.hpp"
#include "plugins/ingest/table_source.hpp"

namespace radial::ingest {
namespace {

class SerialSrc final : public TableSource {
  Param<Path> device_{this, "device", std::nullopt, "Such as /dev/ttyUSB0", {.required = true}};
  Param<int> baud_{this, "baud", 115200, "With 8 data bits, no parity, 1 stop bit", {.min = 50}};
  Param<std::string> class_{this, "class", std::nullopt,
                            "Gives every row this label, to record a training file with tablesink"};

  void prepare() override {
    TableSource::prepare();
    if (label_.given() && class_.given()) throw UsageError("give either label or class");
  }

  bool live() const override { return true; }

  std::vector<Item> items() override {
    return {{.name = device_->filename(), .label = Symbol(class_.optional().value_or(""))}};
  }

  std::unique_ptr<table::Input> connect(const Item& /*item*/, table::Options& options) override {
    options.format = table::TableFormat::delimited;
    options.drop_broken = true;
    options.signal = true;
    return serial_input(*device_, static_cast<unsigned>(*baud_));
  }
};

}  // namespace

RADIAL_NODE(SerialSrc, "serialsrc",
            "Reads lines of numbers from a serial port, dropping broken ones");

}  // namespace radial::ingest
