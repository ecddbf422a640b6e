// radialfilter in the stock GStreamer tools.
#include <doctest/doctest.h>

#include <radial/radial.hpp>

#include "tests/support/command.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/pictures.hpp"

namespace radial::test {
namespace {

Outcome with_element(const std::string& script, const TempDir& folder) {
  return shell(
      "export GST_PLUGIN_PATH='" + build_path("lib/gstreamer-1.0").string() + "'\n" + script,
      folder.path());
}

TEST_CASE("gst-inspect-1.0 describes the element") {
  const Outcome outcome = with_element("gst-inspect-1.0 radialfilter", TempDir());
  CHECK_HOLDS(outcome.out, "Radial filter");
  CHECK_HOLDS(outcome.out, "(1): hardware");
}

TEST_CASE("gst-launch-1.0 gives a picture's edges") {
  const TempDir folder;
  const cv::Mat frame = sample_photo("coffee")({0, 0, 301, 203});
  cv::imwrite(folder / "in.png", frame);
  const Outcome outcome = with_element(
      "gst-launch-1.0 filesrc location=in.png ! pngdec ! videoconvert ! radialfilter "
      "pipeline=rbfnn ! "
      "videoconvert ! pngenc ! filesink location=out.png",
      folder);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  CHECK(same_pixels(cv::imread(folder / "out.png", cv::IMREAD_UNCHANGED),
                    Pipeline::parse("appsrc ! rbfnn ! appsink").process(frame).image()));
}

TEST_CASE("gst-launch-1.0 runs streams to their end") {
  const TempDir folder;
  const auto bytes_from = [&](const std::string& elements) {
    const Outcome outcome =
        with_element("timeout 60 gst-launch-1.0 " + elements + " ! filesink location=out", folder);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return read_bytes(folder / "out").size();
  };
  CHECK(bytes_from("videotestsrc num-buffers=7 ! video/x-raw,format=NV12 ! radialfilter") ==
        7 * 320 * 240);
  CHECK(bytes_from("videotestsrc num-buffers=0 ! radialfilter ! videoconvert") == 0);
  CHECK(bytes_from("videotestsrc num-buffers=2 ! radialfilter ! video/x-raw,width=64,height=48") ==
        2 * 64 * 48);
  CHECK(bytes_from("videotestsrc num-buffers=2 ! video/x-raw,width=64,height=48 ! c.  "
                   "videotestsrc num-buffers=3 ! video/x-raw,width=32,height=16 ! c.  "
                   "concat name=c ! radialfilter") == 2 * 64 * 48 + 3 * 32 * 16);
}

TEST_CASE("gst-launch-1.0 fails with the cause") {
  const TempDir folder;
  const auto failure = [&](const std::string& elements) {
    const Outcome outcome = with_element(
        "timeout 60 gst-launch-1.0 videotestsrc ! " + elements + " ! fakesink", folder);
    CHECK(outcome.status != 0);
    return outcome.err;
  };
  CHECK_HOLDS(failure("radialfilter pipeline='rbfnn sensitivity=99'"),
              "from 0.05 to 8, found '99'");
  CHECK_HOLDS(failure("radialfilter pipeline=absent.yaml"), "absent.yaml");
  CHECK_HOLDS(failure("radialfilter ! video/x-raw,format=RGB"), "put videoconvert");
}

}  // namespace
}  // namespace radial::test
