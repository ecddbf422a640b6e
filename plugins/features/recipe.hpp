// What the features node needs from each family of features.
#pragma once

#include <memory>
#include <radial/error.hpp>
#include <radial/exportable.hpp>
#include <radial/format.hpp>
#include <radial/record.hpp>
#include <string>
#include <vector>

#include "hwblocks/sensor/meter.hpp"

namespace radial::features {

/// Computes raw 32-bit features. It serves one thread.
class Extractor {
 public:
  virtual ~Extractor() = default;

  /// Starts on a packet, which lasts until the next one.
  virtual void open(const Packet& packet) = 0;
  /// Writes a value for each of the recipe's names.
  virtual void extract(size_t row, int32_t* raw) = 0;

  virtual int64_t gates() const { return 0; }
  virtual int64_t memory_bytes() const { return 0; }
};

/// The features of one kind of input, settled by the parameters and the first input's format, or
/// read from a model.
class Recipe {
 public:
  virtual ~Recipe() = default;

  virtual const std::vector<std::string>& names() const = 0;
  /// Throws InputError if the recipe was not made for such input.
  virtual void check(const Format& format) const = 0;
  virtual void save(Record& record) const = 0;
  virtual void export_c(CStage& /*stage*/) const {
    throw Error("these kinds of feature have no portable C");
  }

  virtual std::unique_ptr<Extractor> on_software() const = 0;
  /// The extractor counts its ticks on `meter`, and adds probes to its trace if it has one.
  virtual std::unique_ptr<Extractor> on_hardware(int lanes, hw::sensor::Meter& meter) const = 0;
};

}  // namespace radial::features
