#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "radial/error.hpp"
#include "radial/param.hpp"
#include "radial/port.hpp"
#include "radial/report.hpp"

namespace radial {

class Step;

enum class Severity : uint8_t { note, warning, error };

/// Receives what nodes have to say, one call at a time.
using MessageHandler = std::function<void(Severity, std::string_view)>;

enum class Ordering : uint8_t {
  in_sequence,  ///< One packet at a time, in the source's order.
  any,          ///< Several packets at once: process() changes nothing but its step.
};

/// A stage of a pipeline. Its ports and parameters are members, which declare themselves.
///
/// The engine calls prepare(), negotiate(), process() for each packet, flush() at the end of each
/// item, finish() and report(). The constructor does no work: it also runs to print help.
class Node {
 public:
  Node() = default;
  virtual ~Node();
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  /// Checks the parameters against each other and builds what follows from them. It runs for
  /// consumers before producers, and again, between packets, when a parameter is changed or the
  /// node was taught: keep counters and open files across calls. It creates no file.
  virtual void prepare() {}

  /// Reads the inputs' formats and sets the outputs'. It runs before the first packet and again
  /// when an input's format changes. By default an output takes the data port's format if it can
  /// carry that kind. Throw InputError if this item's format will not do.
  virtual void negotiate();

  /// Asked after prepare(), before any format is known.
  virtual Ordering ordering() const { return Ordering::in_sequence; }

  /// Runs when every required input has a packet. Writing no output is fine.
  virtual void process(Step& step) = 0;

  /// For nodes that run in sequence: the item is over, so write what is held back and forget it.
  /// It follows process() within the item's last step, and also runs if the item failed.
  virtual void flush(Step& /*step*/) {}

  /// The run ended, or was stopped cleanly: commit files. It is not called after a fatal error.
  virtual void finish() {}

  /// May run at any time between packets, even before negotiate(), to describe a model.
  virtual void report(Report& /*report*/) const {}

  const std::string& name() const { return name_; }
  const std::vector<InputPort*>& inputs() const { return inputs_; }
  const std::vector<OutputPort*>& outputs() const { return outputs_; }
  const std::vector<Parameter*>& parameters() const { return parameters_; }

 protected:
  /// Tells the user something, under this node's name. Safe on any thread.
  void note(std::string_view text) const;
  void warn(std::string_view text) const;

  /// Whether the report will show pictures, so that keeping some is worth the time.
  bool wants_pictures() const { return wants_pictures_; }

 private:
  friend class InputPort;
  friend class OutputPort;
  friend class Parameter;
  friend class Step;
  friend class Wiring;

  std::string name_;
  uint32_t index_ = 0;
  bool wants_pictures_ = false;
  MessageHandler messages_;
  std::vector<InputPort*> inputs_;
  std::vector<OutputPort*> outputs_;
  std::vector<Parameter*> parameters_;
};

}  // namespace radial
