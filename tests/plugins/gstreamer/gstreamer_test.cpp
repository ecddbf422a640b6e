// gstsrc and gstsink, on GStreamer's own elements and real files.
#include <doctest/doctest.h>

#include <chrono>
#include <cstdlib>
#include <radial/radial.hpp>
#include <thread>

#include "tests/engine/embed/host_settings.hpp"
#include "tests/support/command.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/pictures.hpp"

namespace radial::test {
namespace {

using namespace std::chrono_literals;

struct Played {
  std::vector<Result> frames;
  RunReport report;
};

Played play(const std::string& source, std::chrono::milliseconds pause = {}) {
  auto pipeline = Pipeline::parse(source + " ! appsink");
  Played played;
  pipeline.on_result([&](const Result& result) {
    played.frames.push_back(result);
    std::this_thread::sleep_for(pause);
  });
  played.report = pipeline.run();
  return played;
}

std::string lossless_sink(const std::string& file) {
  return "gstsink pipeline='video/x-raw,format=RGB ! pngenc ! qtmux trak-timescale=1000 ! filesink "
         "location=" +
         file + "'";
}

// First, so that GStreamer starts within it.
TEST_CASE("starting GStreamer leaves the program's locale and signal handlers alone") {
  setenv("LC_ALL", "C.UTF-8", 1);
  const auto before = host_settings();
  play("gstsrc pipeline='videotestsrc num-buffers=1'");
  CHECK((host_settings() == before));
}

TEST_CASE("pixels and times survive a video file") {
  const TempDir folder;
  const std::vector<int64_t> milliseconds{0, 40, 50, 200, 240};
  for (const cv::Size size : {cv::Size(17, 19), cv::Size(64, 16)}) {
    const std::string file = folder / "new/clip.mov";
    auto writer = Pipeline::parse("appsrc ! " + lossless_sink(file));
    std::vector<cv::Mat> frames;
    cv::Mat reused(size + cv::Size(3, 0), CV_8UC3);
    for (const int64_t time : milliseconds) {
      cv::randu(reused, 0, 256);
      frames.push_back(reused.colRange(3, reused.cols).clone());
      writer.process(reused.colRange(3, reused.cols), {.start = time * 1'000'000});
    }
    writer.finish();

    const Played played = play("gstsrc location='" + file + "'");
    REQUIRE(played.frames.size() == frames.size());
    for (size_t i = 0; i < frames.size(); ++i) {
      CHECK(same_pixels(played.frames[i].image(), frames[i]));
      CHECK(played.frames[i].time().start == milliseconds[i] * 1'000'000);
      CHECK(played.frames[i].number() == int64_t(i));
    }
  }
}

TEST_CASE("a frame is mapped with its own stride, and outlives the pipeline") {
  const Played played = play(
      "gstsrc pipeline='videotestsrc num-buffers=1 pattern=red ! "
      "video/x-raw,format=RGB,width=5,height=3'");
  REQUIRE(played.frames.size() == 1);
  CHECK(played.frames[0].pixels().stride == 16);
  CHECK(played.frames[0].format().rate == 30);
  CHECK(same_pixels(played.frames[0].image(), cv::Mat(3, 5, CV_8UC3, cv::Scalar(0, 0, 255))));
}

TEST_CASE("a slow pipeline loses no frame of a file, and counts those of a live source") {
  const std::string caps = " ! video/x-raw,width=32,height=32,framerate=500/1'";
  const Played stored = play("gstsrc pipeline='videotestsrc num-buffers=40" + caps, 10ms);
  CHECK(stored.frames.size() == 40);
  CHECK(stored.report.node("gstsrc0").number("dropped") == 0);

  const Played live =
      play("gstsrc pipeline='videotestsrc num-buffers=100 is-live=true" + caps, 100ms);
  const double dropped = live.report.node("gstsrc0").number("dropped");
  CHECK(dropped > 0);
  CHECK(dropped + double(live.frames.size()) == 100);
  CHECK(*live.frames.back().time().start >= 99 * 2'000'000);  // the newest is kept
}

TEST_CASE("videos in a folder are items, of which a bad one fails by name") {
  const TempDir folder;
  folder.write("in/b.avi", "no video");
  const Outcome outcome = shell(R"sh(
    for name in a c; do
      gst-launch-1.0 -q videotestsrc num-buffers=4 ! jpegenc ! avimux ! filesink location=in/$name.avi
    done
    radial launch gstsrc location=in ! rbfnn ! gstsink pipeline='jpegenc ! matroskamux ! filesink location=all.mkv')sh",
                                folder.path());
  CHECK(outcome.status == 1);
  CHECK_HOLDS(outcome.err, "in/b.avi");
  const Played joined = play("gstsrc location='" + folder / "all.mkv'");
  REQUIRE(joined.frames.size() == 8);
  CHECK(*joined.frames[7].time().start / 1'000'000 == 7 * 1000 / 30);
}

TEST_CASE("a phone's video is turned upright") {
  const TempDir folder;
  must_run(
      "gst-launch-1.0 -q videotestsrc num-buffers=1 ! jpegenc ! qtmux ! filesink location=a.mov",
      folder.path());
  // The track header's matrix starts 1, 0, 0, 0, 1 in big-endian 16.16; 0, 1, 0, -1, 0 is a quarter
  // turn.
  std::string movie = read_bytes(folder / "a.mov");
  const size_t matrix = movie.find("tkhd") + 44;
  movie[matrix + 1] = movie[matrix + 17] = 0;
  movie[matrix + 5] = 1;
  movie[matrix + 12] = movie[matrix + 13] = '\xff';
  const Played played = play("gstsrc location='" + folder.write("turned.mov", movie) + "'");
  CHECK(played.frames.at(0).image().size() == cv::Size(240, 320));
}

TEST_CASE("what cannot work ends with a named error") {
  const TempDir folder;
  const auto failure = [&](const std::string& line, int status = 1) {
    const Outcome outcome = shell("timeout 60 radial launch " + line, folder.path());
    CHECK_MESSAGE(outcome.status == status, line);
    return outcome.err;
  };
  CHECK_HOLDS(failure("gstsrc pipeline=videotestsrk ! nullsink", 2), "no element \"videotestsrk\"");
  CHECK_HOLDS(failure("gstsrc pipeline=audiotestsrc ! nullsink", 2), "could not link");
  CHECK_HOLDS(failure("gstsrc ! nullsink", 2), "expected one of pipeline=");
  CHECK_HOLDS(failure("gstsrc pipeline='filesrc location=absent ! decodebin' ! nullsink"),
              "absent");
  CHECK_HOLDS(
      failure(
          "gstsrc timeout=0.3 pipeline='videotestsrc is-live=true ! valve drop=true' ! nullsink"),
      "gstsrc0: no frame came for 0.3 s");
  CHECK_HOLDS(failure("gstsrc pipeline='audiotestsrc ! decodebin' ! nullsink"), "not-linked");
  CHECK_HOLDS(failure("gstsrc pipeline='videotestsrc ! capssetter replace=true join=false "
                      "caps=video/x-raw' ! nullsink"),
              "negotiat");
  CHECK_HOLDS(
      failure("gstsrc pipeline=videotestsrc ! gstsink pipeline='filesink location=/dev/full'"),
      "No space left");
  CHECK_HOLDS(
      failure("gstsrc pipeline=videotestsrc ! gstsink pipeline='video/x-raw,width=1 ! fakesink'"),
      "not-negotiated");
  CHECK_HOLDS(failure("gstsrc pipeline=videotestsrc ! gstsink timeout=0.2 pipeline='identity "
                      "sleep-time=1000000 ! fakesink'"),
              "took nothing for 0.2 s");

  folder.write("clip.avi", "precious");
  for (const std::string source :
       {"location=clip.avi", "pipeline='filesrc location=clip.avi ! decodebin'"}) {
    CHECK_HOLDS(
        failure("gstsrc " + source + " ! gstsink pipeline='filesink location=./clip.avi'", 2),
        "refusing to overwrite");
  }
  CHECK(read_bytes(folder / "clip.avi") == "precious");
}

TEST_CASE("no filesink overwrites an input") {
  const TempDir folder;
  must_run(
      "gst-launch-1.0 -q videotestsrc num-buffers=2 ! jpegenc ! avimux ! filesink location=a.avi",
      folder.path());
  const std::string before = read_bytes(folder / "a.avi");
  for (const std::string line :
       {"gstsrc location=a.avi ! gstsink pipeline='tee name=t ! queue ! filesink location=a.avi t. "
        "! queue ! filesink location=b'",
        "gstsrc location=a.avi ! gstsink pipeline='tee name=t ! queue ! filesink location=b t. ! "
        "queue ! filesink location=a.avi'",
        "gstsrc pipeline='videotestsrc num-buffers=2' ! gstsink pipeline='filesink location=a.avi "
        "filesrc location=a.avi ! fakesink'"}) {
    CHECK_HOLDS(shell("timeout 60 radial launch " + line, folder.path()).err,
                "refusing to overwrite");
    CHECK((read_bytes(folder / "a.avi") == before));
  }
}

TEST_CASE("no sink overwrites a model, or another sink's file") {
  const TempDir folder;
  folder.write("m.yaml", "radial_model: 1");
  const auto attempt = [&](const std::string& sink) {
    return shell("radial launch gstsrc pipeline='videotestsrc num-buffers=1' ! gstsink pipeline='" +
                     sink + "'",
                 folder.path());
  };
  for (const std::string sink : {"filesink", "multifilesink", "splitmuxsink muxer=avimux"})
    CHECK_HOLDS(attempt(sink + " location=m.yaml").err, "refusing to replace");
  CHECK((read_bytes(folder / "m.yaml") == "radial_model: 1"));

  const auto both = [&](const std::string& first, const std::string& second) {
    return attempt("tee name=t ! queue ! filesink location=" + first +
                   " t. ! queue ! multifilesink location=" + second);
  };
  CHECK_HOLDS(both("a", "./a").err, "would both write");
  CHECK(both("a", "b%d").status == 0);
}

TEST_CASE("a run from a file that fails or is killed leaves the earlier video, and nothing else") {
  const TempDir folder;
  folder.write("out/clip.mov", "precious");
  const auto run = [&](const std::string& script) {
    const Outcome outcome = shell(script, folder.path());
    CHECK(outcome.status != 0);
    CHECK((read_bytes(folder / "out/clip.mov") == "precious"));
    CHECK(std::distance(std::filesystem::directory_iterator(folder / "out"), {}) == 1);
    return outcome.err;
  };
  folder.write("long.raw", std::string(3000 * 1024, 'x'));
  const std::string line =
      "radial launch gstsrc pipeline='filesrc location=long.raw ! rawvideoparse format=gray8 "
      "width=32 height=32 ! identity sleep-time=10000' name=s ! " +
      lossless_sink("out/clip.mov");
  SUBCASE("killed") {
    run(line + R"sh( s. ! imagesink location='{frame}.png' &
      timeout 60 bash -c 'until [[ -e 000009.png ]]; do sleep 0.02; done'
      kill -KILL $!
      wait $!)sh");
  }
  SUBCASE("another node fails") {
    CHECK_HOLDS(run(line + " s. ! imagesink location=one.png"), "has several frames");
  }
  SUBCASE("the only input fails half way") {
    folder.write("in.raw", std::string(9 * 1024, 'x'));
    CHECK_HOLDS(
        run("radial launch gstsrc pipeline='filesrc location=in.raw ! rawvideoparse format=gray8 "
            "width=32 height=32 ! identity sleep-time=20000 error-after=5' ! " +
            lossless_sink("out/clip.mov")),
        "identity");
  }
  SUBCASE("the disk is full") {
    must_run("gst-inspect-1.0 filesink", folder.path());  // its registry is a file too
    CHECK_HOLDS(run("trap '' XFSZ; ulimit -f 8; " + line), "File too large");
  }
}

TEST_CASE("Ctrl-C after three frames leaves a file of three frames") {
  const TempDir folder;
  must_run(R"sh(
    mkfifo camera
    set -m
    radial launch gstsrc pipeline='fdsrc ! rawvideoparse format=gray8 width=32 height=32' name=s \
      ! )sh" + lossless_sink("clip.mov") +
               R"sh( s. ! imagesink location='{frame}.png' <camera &
    exec 3>camera
    head -c 3072 /dev/zero >&3
    timeout 60 bash -c 'until [[ -e 000002.png ]]; do sleep 0.02; done'
    kill -INT $!
    wait $!)sh",
           folder.path());
  CHECK(play("gstsrc location='" + folder / "clip.mov'").frames.size() == 3);
}

TEST_CASE("a killed recording keeps the frames that reached the disk") {
  const TempDir folder;
  shell(R"sh(
    radial launch gstsrc pipeline='videotestsrc is-live=true pattern=snow' \
      ! gstsink pipeline='jpegenc ! matroskamux ! filesink location=clip.mkv' &
    timeout 60 bash -c 'until [[ $(find . -name clip.mkv -size +500k) ]]; do sleep 0.02; done' || true
    kill -KILL $!)sh",
        folder.path());
  CHECK(play("gstsrc location='" + folder / "clip.mkv'").frames.size() >= 3);
}

TEST_CASE("a camera that breaks off leaves a file of the frames that it gave") {
  const TempDir folder;
  const Outcome outcome = shell(
      "radial launch gstsrc queue=9 pipeline='videotestsrc is-live=true ! identity error-after=4' "
      "! " +
          lossless_sink("clip.mov"),
      folder.path());
  CHECK(outcome.status == 1);
  CHECK(play("gstsrc location='" + folder / "clip.mov'").frames.size() == 3);
}

TEST_CASE("a run of no frames ends cleanly") {
  const TempDir folder;
  const RunReport report =
      Pipeline::parse("gstsrc pipeline='videotestsrc num-buffers=0' ! rbfnn ! " +
                      lossless_sink(folder / "clip.mov"))
          .run();
  CHECK(report.succeeded());
  CHECK(report.rows == 0);
}

}  // namespace
}  // namespace radial::test
