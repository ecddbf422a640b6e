// Wrappers for the handlers in Options.
#pragma once

#include "radial/options.hpp"

namespace radial {

/// The options with their handlers behind one lock, so that workers may call them.
Options with_serial_handlers(Options options);

/// Passes on only the first of equal messages. Any thread may call it.
MessageHandler once_each(MessageHandler handler);

inline void say(const Options& options, Severity severity, std::string_view text) {
  if (options.messages) options.messages(severity, text);
}

inline bool stop_requested(const Options& options) {
  return options.stop != nullptr && options.stop->load(std::memory_order_relaxed);
}

}  // namespace radial
