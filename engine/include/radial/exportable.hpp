// What a node may offer to `radial export`, by deriving from these beside Node.
//
// The node is asked after load(), prepare() and negotiate(). If it cannot be exported as it is set
// up, it throws Error with the reason, and nothing is written.
#pragma once

#include <string>
#include <vector>

#include "radial/packet.hpp"

namespace radial {

class CStage;

/// Offered by a node that has portable C.
class ExportsC {
 public:
  virtual ~ExportsC() = default;
  virtual void export_c(CStage& stage) const = 0;
};

struct ExportedFile {
  std::string path;  ///< Below the export's folder, with '/' between names.
  std::string text;
};

/// What went into a node and what came out, packet by packet, when the engine ran the model on the
/// golden stimulus: a few dozen rows, or a few small 8-bit grey pictures.
struct Golden {
  std::vector<Packet> inputs;
  std::vector<Packet> outputs;
};

struct RtlPart {
  std::vector<ExportedFile> files;
  std::string readme;                     ///< Markdown, for the node's section of README.md.
  std::vector<std::string> left_to_host;  ///< Steps of this node that the design does not do.
};

/// Offered by a node that has a synthesisable design. Nodes that have only C are left to the host.
class ExportsRtl {
 public:
  virtual ~ExportsRtl() = default;
  virtual RtlPart export_rtl(const Golden& golden) const = 0;
};

/// Offered by a node that takes real values and remembers what they were like in training, so that
/// a stimulus can be made up for it.
class KnowsInputRange {
 public:
  struct Range {
    double low = -1;
    double high = 1;
  };

  virtual ~KnowsInputRange() = default;
  /// One a channel.
  virtual std::vector<Range> input_ranges() const = 0;
};

}  // namespace radial
