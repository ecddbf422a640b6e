// Tells the format of a table, and hands over a reader for it.
#pragma once

#include <memory>

#include "plugins/ingest/table/table.hpp"

namespace radial::table {

class Opener {
 public:
  Opener(std::unique_ptr<Input> input, Options options);
  ~Opener();

  /// Reads enough to see how the table is laid out. Null if a live input has not sent that much
  /// within `patience`: call again. Throws ReadError.
  std::unique_ptr<Reader> open(Patience patience);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace radial::table
