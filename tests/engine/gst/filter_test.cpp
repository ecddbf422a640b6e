// radialfilter, buffer by buffer, in GstHarness.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <gst/check/gstharness.h>

#include <radial/radial.hpp>

#include "engine/video/video.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/pictures.hpp"

namespace radial::test {
namespace {

using gst::Owned;

class Harness {
 public:
  explicit Harness(const std::string& pipeline) {
    gst_init(nullptr, nullptr);
    gst_object_unref(
        gst_plugin_load_file(build_path("lib/gstreamer-1.0/libgstradial.so").c_str(), nullptr));
    harness_ = gst_harness_new("radialfilter");
    bus_.reset(gst_bus_new());
    gst_element_set_bus(harness_->element, bus_.get());
    set("pipeline", pipeline);
  }
  ~Harness() { gst_harness_teardown(harness_); }
  Harness(const Harness&) = delete;
  Harness& operator=(const Harness&) = delete;

  GstHarness* get() const { return harness_; }
  void set(const char* property, const std::string& value) const {
    gst_util_set_object_arg(G_OBJECT(harness_->element), property, value.c_str());
  }

  void expect(const char* format, cv::Size size) const {
    gst_harness_set_src_caps_str(
        harness_, fmt::format("video/x-raw,format={},width={},height={},framerate=30/1", format,
                              size.width, size.height)
                      .c_str());
  }

  /// Sends the Mat's own memory, with its own stride.
  GstFlowReturn push(const cv::Mat& frame, const char* format = "BGR") const {
    expect(format, frame.size());
    const size_t bytes = frame.step[0] * size_t(frame.rows);
    GstBuffer* buffer = gst_buffer_new_wrapped_full(GST_MEMORY_FLAG_READONLY, frame.data, bytes, 0,
                                                    bytes, nullptr, nullptr);
    std::array<gsize, GST_VIDEO_MAX_PLANES> offsets{};
    std::array<gint, GST_VIDEO_MAX_PLANES> strides{gint(frame.step[0])};
    gst_buffer_add_video_meta_full(buffer, GST_VIDEO_FRAME_FLAG_NONE,
                                   gst_video_format_from_string(format), guint(frame.cols),
                                   guint(frame.rows), 1, offsets.data(), strides.data());
    GST_BUFFER_PTS(buffer) = 1234;
    GST_BUFFER_DURATION(buffer) = 56;
    return gst_harness_push(harness_, buffer);
  }

  /// Reads the output as an element that knows only its caps would.
  cv::Mat pull() const {
    const Owned<GstBuffer> buffer(gst_harness_try_pull(harness_));
    REQUIRE(buffer);
    CHECK(GST_BUFFER_PTS(buffer.get()) == 1234);
    CHECK(GST_BUFFER_DURATION(buffer.get()) == 56);
    GstVideoInfo info;
    gst_video_info_from_caps(&info,
                             Owned<GstCaps>(gst_pad_get_current_caps(harness_->sinkpad)).get());
    CHECK(info.fps_n == 30);
    cv::Mat rows(info.height, info.stride[0], CV_8U);
    REQUIRE(gst_buffer_extract(buffer.get(), 0, rows.data, rows.total()) == rows.total());
    const int channels = GST_VIDEO_INFO_COMP_PSTRIDE(&info, 0);
    return rows.colRange(0, info.width * channels).clone().reshape(channels);
  }

  Owned<GstMessage> pop(GstMessageType type) const {
    return Owned<GstMessage>(gst_bus_pop_filtered(bus_.get(), type));
  }

  /// The next message of that type, as text.
  std::string message(GstMessageType type) const {
    const Owned<GstMessage> found = pop(type);
    if (!found) return "no message";
    if (type == GST_MESSAGE_ELEMENT) {
      g_autofree gchar* text = gst_structure_to_string(gst_message_get_structure(found.get()));
      return text;
    }
    g_autoptr(GError) error = nullptr;
    gst_structure_get(gst_message_get_structure(found.get()), "gerror", G_TYPE_ERROR, &error,
                      nullptr);
    return error->message;
  }

 private:
  Owned<GstBus> bus_;
  GstHarness* harness_;
};

cv::Mat through(const std::string& nodes, const cv::Mat& frame) {
  return Pipeline::parse("appsrc ! " + nodes + " ! appsink").process(frame).image();
}

TEST_CASE("pixels survive any stride and any change of size") {
  const Harness filter("identity");
  for (const auto& [format, type] :
       {std::pair{"GRAY8", CV_8UC1}, {"BGR", CV_8UC3}, {"RGBA", CV_8UC4}}) {
    const cv::Mat canvas = noise_picture({77, 20}, type);
    for (const cv::Size size : {cv::Size(1, 1), cv::Size(5, 3), cv::Size(64, 8), cv::Size(33, 7)}) {
      const cv::Mat frame = canvas({{2, 1}, size});
      REQUIRE(filter.push(frame, format) == GST_FLOW_OK);
      CHECK(same_pixels(filter.pull(), frame));
    }
  }
}

TEST_CASE("the edges are the library's, on both backends") {
  const cv::Mat frame = sample_photo("cat")({100, 60, 97, 64});
  const cv::Mat expected = through("rbfnn", frame);
  const Harness filter("rbfnn");
  for (const char* backend : {"software", "hardware"}) {
    filter.set("backend", backend);
    filter.push(frame);
    CHECK(same_pixels(filter.pull(), expected));
  }
  gst_harness_push_event(filter.get(), gst_event_new_eos());
  std::string last_report;
  for (std::string text; (text = filter.message(GST_MESSAGE_ELEMENT)) != "no message";)
    last_report = text;
  CHECK_HOLDS(last_report, "hardware");
}

TEST_CASE("the pipeline is a launch line, a description or a model") {
  const TempDir folder;
  const cv::Mat frame = sample_photo("coins");
  const cv::Mat expected = through("rbfnn sensitivity=2", frame);
  Pipeline::parse("appsrc ! rbfnn sensitivity=2 ! appsink").save(folder / "model.yaml");
  for (const std::string& pipeline :
       {std::string("rbfnn sensitivity=2"), std::string("appsrc ! rbfnn sensitivity=2 ! appsink"),
        std::string("identity ! rbfnn sensitivity=2 ! nullsink"), folder / "model.yaml",
        folder.write("files.yaml",
                     "nodes:\n  in: {type: imagesrc, location: a.png}\n  edges: {type: rbfnn, "
                     "sensitivity: 2}\n"
                     "  out: {type: imagesink, location: b.png}\nlinks: [in ! edges ! out]\n")}) {
    CAPTURE(pipeline);
    const Harness filter(pipeline);
    filter.push(frame);
    CHECK(same_pixels(filter.pull(), expected));
  }
}

TEST_CASE("a new pipeline takes over while playing, unless it is wrong") {
  const cv::Mat frame = noise_picture({40, 20}, CV_8UC3);
  const Harness filter("identity");
  filter.push(frame);
  CHECK(filter.pull().cols == 40);
  filter.set("pipeline", "resize scale=0.5");
  filter.push(frame);
  CHECK(filter.pull().cols == 20);
  filter.set("pipeline", "resize scale=half");
  filter.push(frame);
  CHECK(filter.pull().cols == 20);
  CHECK_HOLDS(filter.message(GST_MESSAGE_WARNING), "found 'half'");
}

TEST_CASE("labels are posted with their tiles, and the frame passes through") {
  const TempDir folder;
  const std::vector<Example> examples{
      LabelledImage{to_image(sample_texture("brick")({0, 0, 128, 128})), "wall, red"},
      LabelledImage{to_image(sample_texture("grass")({0, 0, 128, 128})), "lawn"}};
  train(with_examples(Description::parse("appsrc ! window size=32 ! features ! rce neurons=8"),
                      examples),
        folder / "model.yaml");

  const cv::Mat frame = sample_texture("brick")({0, 0, 49, 32});
  const Harness filter(folder / "model.yaml");
  filter.push(frame);
  CHECK(same_pixels(filter.pull(), frame));

  const Owned<GstMessage> message = filter.pop(GST_MESSAGE_ELEMENT);
  REQUIRE(gst_message_has_name(message.get(), "radial"));
  const GstStructure* fields = gst_message_get_structure(message.get());
  CHECK(g_value_get_uint64(gst_structure_get_value(fields, "timestamp")) == 1234);
  const GValue* labels = gst_structure_get_value(fields, "labels");
  REQUIRE(gst_value_array_get_size(labels) == 3);  // at 0, 16 and, ending at the border, 17
  const GstStructure* last = gst_value_get_structure(gst_value_array_get_value(labels, 2));
  CHECK(std::string(gst_structure_get_string(last, "label")) == "wall, red");
  CHECK(g_value_get_int(gst_structure_get_value(last, "x")) == 17);
  CHECK(g_value_get_int(gst_structure_get_value(last, "width")) == 32);
}

TEST_CASE("failures are GStreamer errors") {
  const cv::Mat frame = noise_picture({40, 20}, CV_8UC3);
  SUBCASE("a wrong description") {
    const Harness filter("rbfn");
    CHECK(filter.push(frame) == GST_FLOW_ERROR);
    CHECK_HOLDS(filter.message(GST_MESSAGE_ERROR), "did you mean 'rbfnn'");
  }
  SUBCASE("a buffer too short for its caps") {
    const Harness filter("rbfnn");
    filter.expect("GRAY8", {40, 20});
    CHECK(gst_harness_push(filter.get(), gst_harness_create_buffer(filter.get(), 100)) ==
          GST_FLOW_ERROR);
    CHECK_HOLDS(filter.message(GST_MESSAGE_ERROR), "of 800 bytes, found 100");
  }
}

TEST_CASE("YUV is offered only to a pipeline that reads no colour") {
  const auto takes_yuv = [](const char* pipeline) {
    const Harness filter(pipeline);
    filter.push(noise_picture({8, 8}, CV_8UC3));
    const Owned<GstCaps> yuv(
        gst_caps_from_string("video/x-raw,format=NV12,width=8,height=8,framerate=1/1"));
    return gst_pad_peer_query_accept_caps(filter.get()->srcpad, yuv.get()) != FALSE;
  };
  CHECK(takes_yuv("rbfnn"));
  CHECK_FALSE(takes_yuv("resize scale=2 ! rbfnn"));
  CHECK_FALSE(takes_yuv("appsrc name=s ! rbfnn ! appsink  s. ! appsink"));
}

}  // namespace
}  // namespace radial::test
