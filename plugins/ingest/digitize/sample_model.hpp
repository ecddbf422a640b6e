// What digitize knows about rows of samples, and how a model file stores it.
#pragma once

#include <radial/format.hpp>
#include <radial/record.hpp>

#include "plugins/ingest/digitize/calibration.hpp"

namespace radial::ingest {

struct SampleModel {
  Format input;  ///< the channels, whether they are named, and the rate (0 if none matters)
  Calibration calibration;

  std::vector<std::string> names() const;

  /// What `given` becomes. Until there is a calibration, only the channels' names are settled.
  Format output(const Format& given) const;

  void save(Record& record) const;
  static SampleModel load(const Record& record);
};

}  // namespace radial::ingest
