#pragma once

#include <stdexcept>

namespace radial {

/// A run failed. The engine puts the node's name in front of what a node throws.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The description is wrong: a name, a value or a link. The command line exits with 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// One item, such as a file, is bad. It fails by name and the run goes on to the next.
class InputError : public Error {
 public:
  using Error::Error;
};

}  // namespace radial
