#include "engine/core/messages.hpp"

#include <memory>
#include <mutex>
#include <set>
#include <string>

namespace radial {
namespace {

template <class... Arguments>
void serialise(std::function<void(Arguments...)>& handler,
               const std::shared_ptr<std::mutex>& mutex) {
  if (!handler) return;
  handler = [inner = std::move(handler), mutex](Arguments... arguments) {
    const std::lock_guard lock(*mutex);
    inner(arguments...);
  };
}

}  // namespace

Options with_serial_handlers(Options options) {
  const auto mutex = std::make_shared<std::mutex>();
  serialise(options.messages, mutex);
  serialise(options.progress, mutex);
  return options;
}

MessageHandler once_each(MessageHandler handler) {
  if (!handler) return {};
  handler = [inner = std::move(handler), said = std::make_shared<std::set<std::string>>()](
                Severity severity, std::string_view text) {
    if (said->emplace(text).second) inner(severity, text);
  };
  serialise(handler, std::make_shared<std::mutex>());
  return handler;
}

}  // namespace radial
