// gstsrc as the client of a real RTSP server, on loopback.
#include <doctest/doctest.h>
#include <gst/rtsp-server/rtsp-server.h>

#include <opencv2/core.hpp>
#include <radial/radial.hpp>
#include <string>
#include <thread>

namespace radial::test {
namespace {

class Camera {
 public:
  Camera() {
    gst_rtsp_server_set_address(server_, "127.0.0.1");
    gst_rtsp_server_set_service(server_, "0");
    GstRTSPMediaFactory* media = gst_rtsp_media_factory_new();
    gst_rtsp_media_factory_set_protocols(media, GST_RTSP_LOWER_TRANS_TCP);
    gst_rtsp_media_factory_set_launch(
        media,
        "( videotestsrc is-live=true pattern=white ! video/x-raw,format=I420,width=64,height=48 ! "
        "jpegenc ! rtpjpegpay name=pay0 )");
    g_autoptr(GstRTSPMountPoints) mounts = gst_rtsp_server_get_mount_points(server_);
    gst_rtsp_mount_points_add_factory(mounts, "/camera", media);
    gst_rtsp_server_attach(server_, nullptr);
    thread_ = std::jthread([](const std::stop_token& stop) {
      const std::stop_callback wake(stop, [] { g_main_context_wakeup(nullptr); });
      while (!stop.stop_requested()) g_main_context_iteration(nullptr, TRUE);
    });
  }
  ~Camera() { g_object_unref(server_); }
  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;

  std::string uri() const {
    return "rtspt://127.0.0.1:" + std::to_string(gst_rtsp_server_get_bound_port(server_)) +
           "/camera";
  }

 private:
  GstRTSPServer* server_ = gst_rtsp_server_new();
  std::jthread thread_;
};

TEST_CASE("an RTSP stream is read until it is stopped") {
  gst_init(nullptr, nullptr);
  const Camera camera;
  auto pipeline = Pipeline::parse("gstsrc timeout=60 uri=" + camera.uri() + " ! appsink");
  cv::Mat last;
  pipeline.on_result([&](const Result& result) {
    last = result.image();
    if (result.number() == 4) pipeline.stop();
  });
  const RunReport report = pipeline.run();
  CHECK(report.succeeded());
  CHECK(report.rows >= 5);
  CHECK(last.size() == cv::Size(64, 48));
  CHECK(cv::mean(last)[0] > 230);
}

}  // namespace
}  // namespace radial::test
