// What digitize knows about rows of samples, and how a model file stores it.
#pragma once

#include <radial/format.hpp>
#include <radial/record.hpp>

#include "plugins/ingest/digitize/calibration.hpp"

namespace radial::ingest {

struct SampleModel {
  double rate = 0;  ///< Hz; 0 if any will do
  Calibration calibration;

  /// What `given` becomes. Until there is a calibration, its offsets and steps mean nothing.
  Format output(Format given) const;

  void save(Record& record) const;
  static SampleModel load(const Record& record);
};

}  // namespace radial::ingest
