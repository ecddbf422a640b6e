// Where a table's bytes come from.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace radial::table {

class ReadError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

using Patience = std::chrono::milliseconds;

class Input {
 public:
  explicit Input(std::string name) : name_(std::move(name)) {}
  virtual ~Input() = default;

  /// Waits for at least one byte; returns 0 at the end.
  virtual size_t read(std::span<char> buffer) = 0;

  /// Whether bytes arrive in their own time, as from a pipe or a port.
  virtual bool live() const { return false; }

  /// Waits until `read` would return at once; false if `patience` ran out first.
  virtual bool wait(Patience /*patience*/) { return true; }

  /// Whether the sender was already talking, so that the first line may lack its start.
  virtual bool joined_midway() const { return false; }

  /// The same bytes from their start, or null if they can be read only once.
  virtual std::unique_ptr<Input> reopen() const { return nullptr; }

  const std::string& name() const { return name_; }

  /// "name:line: message", or without the line if that is 0.
  std::string placed(size_t line, std::string_view message) const;
  [[noreturn]] void fail(size_t line, std::string_view message) const;

 private:
  std::string name_;
};

/// A file or a pipe; "-" is the standard input.
std::unique_ptr<Input> file_input(const std::string& path);

/// Bytes in memory, which must outlive the input.
std::unique_ptr<Input> memory_input(std::string name, std::string_view bytes);

}  // namespace radial::table
