#include "plugins/ingest/serial_input.hpp"

#include <utility>  // Boost 1.74's Asio needs it first.

#include <boost/asio/io_context.hpp>
#include <boost/asio/serial_port.hpp>
#include <optional>

namespace radial::ingest {
namespace {

namespace asio = boost::asio;

// A port that is silent this long is between lines: USB adapters hold bytes back for 16 ms.
constexpr table::Patience kSilence{30};

class SerialInput final : public table::Input {
 public:
  SerialInput(const std::string& device, unsigned baud) : Input(device), port_(context_) {
    boost::system::error_code error;
    if (port_.open(device, error)) fail(0, "cannot be opened as a serial port: " + error.message());
    if (port_.set_option(asio::serial_port::baud_rate(baud), error)) {
      fail(0, "cannot be set to baud=" + std::to_string(baud) + ": " + error.message());
    }
    // Opening sets 8 bits and no parity; these two stay as the last program left them.
    port_.set_option(asio::serial_port::stop_bits(), error);
    port_.set_option(asio::serial_port::flow_control(), error);
    joined_midway_ = wait(kSilence);
  }

  size_t read(std::span<char> buffer) override {
    while (!wait(std::chrono::seconds(1))) continue;
    const size_t count = received_->copy(buffer.data(), buffer.size());
    received_->remove_prefix(count);
    if (count > 0 && received_->empty()) received_.reset();
    return count;
  }

  bool wait(table::Patience patience) override {
    if (received_) return true;
    if (!std::exchange(reading_, true)) {
      port_.async_read_some(asio::buffer(bytes_), [this](boost::system::error_code, size_t count) {
        received_.emplace(bytes_.data(), count);
        reading_ = false;
      });
    }
    context_.restart();
    if (context_.poll() == 0) context_.run_for(patience);
    return received_.has_value();
  }

  bool live() const override { return true; }
  bool joined_midway() const override { return joined_midway_; }

 private:
  std::array<char, 4096> bytes_{};
  asio::io_context context_{1};
  asio::serial_port port_;
  std::optional<std::string_view> received_;  // Empty once the device has gone.
  bool reading_ = false;
  bool joined_midway_ = false;
};

}  // namespace

std::unique_ptr<table::Input> serial_input(const std::string& device, unsigned baud) {
  return std::make_unique<SerialInput>(device, baud);
}

}  // namespace radial::ingest
