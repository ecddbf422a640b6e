#include "engine/graph/ports.hpp"

#include <fmt/core.h>

#include "engine/core/names.hpp"
#include "engine/core/text.hpp"
#include "engine/description/errors.hpp"

namespace radial {
namespace {

template <class PortType>
PortType& find_port(const std::vector<PortType*>& ports, const Endpoint& end, const Place& place,
                    std::string_view direction) {
  if (ports.empty()) reject(place, fmt::format("{} has no {}", end.node, direction));
  for (PortType* port : ports) {
    if (end.port.empty() || port->name == end.port) return *port;
  }
  reject(place, fmt::format("{} has no {} '{}'{}", end.node, direction, end.port,
                            suggest(end.port, ports, &Port::name)));
}

}  // namespace

OutputPort& output_of(const Node& producer, const Link& link) {
  return find_port(producer.outputs(), link.from, link.place, "output");
}

InputPort& input_of(const Node& consumer, const Link& link) {
  return find_port(consumer.inputs(), link.to, link.place, "input");
}

std::string kind_mismatch(std::string_view producer, std::string_view consumer, const InputPort& in,
                          Kinds found) {
  return fmt::format("cannot link {} to {}.{}: expected {}, found {}", producer, consumer, in.name,
                     describe(in.kinds), describe(found));
}

}  // namespace radial
