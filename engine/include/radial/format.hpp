#pragma once

#include <string>
#include <vector>

#include "radial/packet.hpp"

namespace radial {

struct Channel {
  std::string name;
  std::string unit;
  /// For linear codes, value = offset + step x code. A step of 0 says that they are not linear.
  double offset = 0;
  double step = 1;

  bool operator==(const Channel&) const = default;
};

/// What holds for every packet on a link until further notice. A frame carries its own size, so
/// that a folder of unlike photos runs without a pause.
struct Format {
  Kind kind = Kind::image;
  std::vector<Channel> channels;
  bool named = true;      ///< False when the data had no header, so that names are only positions.
  bool timed = false;     ///< Marks have times.
  bool labelled = false;  ///< Marks can have labels.
  double rate = 0;        ///< Rows, samples within windows, or frames a second; 0 if unknown.
  int bits = 0;           ///< Of codes.
  int length = 0;         ///< Samples a window; 0 if it varies.
  int hop = 0;            ///< Samples from one window to the next; 0 if it varies.
  int tile_width = 0;     ///< 0 if it varies.
  int tile_height = 0;
  int top = 0;                  ///< Candidates a decision.
  std::vector<Symbol> classes;  ///< What decisions can say.

  bool operator==(const Format&) const = default;
};

/// How a consumer reads rows, which decides how they are best digitised.
enum class RowUse : uint8_t {
  vectors,      ///< Points to compare: each channel may have its own scale, linear or not.
  signal,       ///< Samples to do arithmetic on: linear.
  coordinates,  ///< Positions: linear, on one scale for all channels.
};

/// What a consumer tells its producer before any data flows.
struct Wish {
  RowUse use = RowUse::vectors;
  bool grey = false;  ///< Only a picture's brightness is read, so video need not become RGB.
  std::vector<std::string> channels;  ///< The columns that a model was trained on.
  double rate = 0;                    ///< The sample rate that a model was trained at.
};

}  // namespace radial
