#include "engine/graph/blame.hpp"

#include <fmt/core.h>

#include <new>

#include "radial/error.hpp"

namespace radial {

std::exception_ptr blame(std::string_view who) {
  const auto named = [&](std::string_view message) { return fmt::format("{}: {}", who, message); };
  try {
    throw;
  } catch (const InputError& error) {
    return std::make_exception_ptr(InputError(named(error.what())));
  } catch (const UsageError& error) {
    return std::make_exception_ptr(UsageError(named(error.what())));
  } catch (const std::bad_alloc&) {
    return std::make_exception_ptr(Error(named("out of memory")));
  } catch (const std::exception& error) {
    return std::make_exception_ptr(Error(named(error.what())));
  } catch (...) {
    return std::make_exception_ptr(Error(named("threw something that is no std::exception")));
  }
}

std::string message_of(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& caught) {
    return caught.what();
  }
}

}  // namespace radial
