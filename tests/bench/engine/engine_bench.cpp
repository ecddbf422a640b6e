// What one more pass-through node costs a packet: the time of a long chain less that of a short
// one.
#include <gst/gst.h>

#include <chrono>
#include <radial/pipeline.hpp>
#include <stdexcept>
#include <string>

#include "tests/bench/versus.hpp"

namespace radial::bench {
namespace {

constexpr int kHops = 50;

std::string chain(const std::string& source, int hops, const std::string& sink) {
  std::string line = source;
  for (int hop = 0; hop < hops; ++hop) line += " ! identity";
  return line + " ! " + sink;
}

double radial_seconds(int packets, int hops) {
  const std::string source = "testsrc rows=1 packets=" + std::to_string(packets);
  return Pipeline::parse(chain(source, hops, "nullsink"), {.threads = 1}).run().seconds;
}

double gstreamer_seconds(int packets, int hops) {
  const std::string source = "fakesrc num-buffers=" + std::to_string(packets);
  GstElement* pipeline =
      gst_parse_launch(chain(source, hops, "fakesink sync=false").c_str(), nullptr);
  if (pipeline == nullptr) throw std::runtime_error("GStreamer's core elements are missing");
  GstBus* bus = gst_element_get_bus(pipeline);
  gst_element_set_state(pipeline, GST_STATE_PAUSED);
  gst_element_get_state(pipeline, nullptr, nullptr, GST_CLOCK_TIME_NONE);

  const auto start = std::chrono::steady_clock::now();
  gst_element_set_state(pipeline, GST_STATE_PLAYING);
  gst_message_unref(gst_bus_timed_pop_filtered(bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS));
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  gst_element_set_state(pipeline, GST_STATE_NULL);
  gst_object_unref(bus);
  gst_object_unref(pipeline);
  return elapsed.count();
}

void register_hop(const char* name, double (*seconds)(int, int), int packets) {
  const auto measure = [=](benchmark::State& state) {
    for ([[maybe_unused]] auto round : state) {
      state.SetIterationTime((seconds(packets, kHops) - seconds(packets, 0)) / kHops / packets);
    }
  };
  benchmark::RegisterBenchmark(name, measure)->UseManualTime()->Iterations(1)->Repetitions(5);
}

}  // namespace

void register_cases() {
  gst_init(nullptr, nullptr);
  register_hop("pass-through node/radial", radial_seconds, 1'000'000);
  register_hop("pass-through node/GStreamer identity", gstreamer_seconds, 50'000);
}

}  // namespace radial::bench
