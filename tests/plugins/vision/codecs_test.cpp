// Picture files, against OpenCV's reading and writing of them.
#include <doctest/doctest.h>

#include <opencv2/imgproc.hpp>
#include <radial/radial.hpp>

#include "tests/plugins/vision/made_files.hpp"
#include "tests/support/command.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/pictures.hpp"

namespace radial::test {
namespace {

using namespace std::string_literals;
using Colours = JpegKind::Colours;

const std::string kExifName = "Exif\0\0"s;

cv::Mat by_opencv(const std::string& file, int flags = cv::IMREAD_UNCHANGED) {
  cv::Mat picture = cv::imdecode(std::vector<uint8_t>(file.begin(), file.end()), flags);
  REQUIRE_FALSE(picture.empty());
  return picture;
}

cv::Mat shown_over_white(const cv::Mat& picture) {
  if (picture.channels() != 4) return picture;
  const double full = picture.depth() == CV_8U ? 255 : 65535;
  std::vector<cv::Mat> planes;
  cv::split(cv::Mat_<cv::Vec4d>(picture), planes);
  const cv::Mat alpha = planes[3] / full;
  planes.pop_back();
  for (cv::Mat& plane : planes)
    cv::Mat(plane.mul(alpha) + full * (1 - alpha)).convertTo(plane, picture.depth());
  cv::Mat shown;
  cv::merge(planes, shown);
  return shown;
}

struct Codecs {
  // The extension always lies.
  RunReport try_reading(const std::string& file) {
    auto pipeline =
        Pipeline::parse("imagesrc location='" + folder.write("a.webp", file) + "' ! appsink");
    pipeline.on_result([&](const Result& result) { last = result.image().clone(); });
    return pipeline.run();
  }
  cv::Mat read(const std::string& file) {
    const RunReport report = try_reading(file);
    if (!report.succeeded()) FAIL(report.failures.at(0).message);
    return last;
  }
  std::string refusal(const std::string& file) {
    const RunReport report = try_reading(file);
    return report.succeeded() ? "accepted" : report.failures.at(0).message;
  }
  template <class Picture>
  std::string written(const Picture& picture, const std::string& extension) const {
    auto pipeline =
        Pipeline::parse("appsrc ! imagesink location='" + folder / "b" + extension + "'");
    pipeline.process(picture);
    pipeline.finish();
    return read_bytes(folder / "b" + extension);
  }

  TempDir folder;
  cv::Mat last;
  cv::Mat photo = sample_photo("coffee")(cv::Rect(200, 50, 131, 77)).clone();
};

TEST_CASE_FIXTURE(Codecs, "every kind of JPEG gives OpenCV's pixels") {
  for (const Colours colours :
       {Colours::grey, Colours::ycbcr, Colours::rgb, Colours::cmyk, Colours::ycck}) {
    for (const cv::Size subsampling : {cv::Size(1, 1), {2, 1}, {1, 2}, {2, 2}, {4, 1}}) {
      for (const bool progressive : {false, true}) {
        INFO(int(colours), " ", subsampling, " ", progressive);
        const std::string file = make_jpeg(photo, {colours, subsampling, progressive});
        CHECK(same_pixels(read(file), by_opencv(file)));
      }
    }
  }
}

TEST_CASE_FIXTURE(Codecs, "every kind of PNG gives OpenCV's pixels") {
  const PngKind kinds[] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                           {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
  for (PngKind kind : kinds) {
    for (const int variant : {0, 1, 2, 3}) {
      kind.interlaced = variant % 2 == 1;
      kind.has_trns = variant >= 2 && kind.colour_type < 4;
      INFO(kind.colour_type, " ", kind.depth, " ", variant);
      const std::string file = make_png({37, 11}, kind);
      CHECK(same_pixels(read(file), shown_over_white(by_opencv(file))));
    }
  }
}

TEST_CASE_FIXTURE(Codecs, "all eight orientations are applied as OpenCV applies them") {
  for (int orientation = 0; orientation <= 9; ++orientation) {
    const std::string exif = exif_orientation(orientation, orientation % 3 == 0);
    for (const std::string& file :
         {with_segment(make_jpeg(photo), 0xE1, kExifName + exif),
          with_segment(make_jpeg(photo, {Colours::grey}), 0xE1, kExifName + exif),
          with_chunk(make_png({70, 67}, {0, 16}), "eXIf", exif),
          with_chunk(make_png({70, 67}, {2, 16}), "eXIf", exif)}) {
      INFO(orientation);
      CHECK(same_pixels(read(file), by_opencv(file, cv::IMREAD_ANYCOLOR | cv::IMREAD_ANYDEPTH)));
    }
  }
}

TEST_CASE_FIXTURE(Codecs, "EXIF counts wherever it lies, and beside alpha") {
  const auto turned = [&](const std::string& file) {
    cv::Mat picture;
    cv::rotate(shown_over_white(by_opencv(file)), picture, cv::ROTATE_90_CLOCKWISE);
    return picture;
  };
  const std::string exif = exif_orientation(6, true);
  const std::string png = make_png({9, 5}, {6, 8});
  CHECK(same_pixels(read(with_chunk(png, "eXIf", exif)), turned(png)));
  CHECK(same_pixels(read(std::string(png).insert(png.size() - 12, png_chunk("eXIf", exif))),
                    turned(png)));
  const std::string jpeg = make_jpeg(photo);
  const std::string xmp = "http://ns.adobe.com/xap/1.0/\0<x/>"s;
  CHECK(same_pixels(read(with_segment(with_segment(jpeg, 0xE1, kExifName + exif), 0xE1, xmp)),
                    turned(jpeg)));
}

TEST_CASE_FIXTURE(Codecs, "a fourth channel that would blank the picture does not") {
  const cv::Mat_<cv::Vec4b> strokes({1, 2}, {{255, 255, 255, 0}, {255, 255, 255, 200}});
  CHECK(same_pixels(read(encoded(".png", strokes)), cv::Mat_<uint8_t>({1, 2}, {0, 200})));
  const cv::Mat padded(1, 1, CV_8UC4, {1, 2, 3, 0});
  CHECK(same_pixels(read(encoded(".png", padded)), cv::Mat(1, 1, CV_8UC3, {1, 2, 3})));
}

TEST_CASE_FIXTURE(
    Codecs, "what cameras and editors get harmlessly wrong changes no pixel, and prints nothing") {
  const std::string jpeg = make_jpeg(photo, {.restart_interval = 0});
  const std::string webcam = make_jpeg(photo, {.restart_interval = 9});
  const auto spliced = [](std::string file, size_t at, size_t count, const std::string& bytes) {
    return file.replace(at, count, bytes);
  };
  const size_t scan = jpeg.find("\xFF\xDA");
  const std::string jpegs[] = {
      jpeg + "a phone's own data, \xFF\xD8\xFF and a second picture",
      spliced(jpeg, scan, 0, "any number of bytes among the headers"),
      spliced(jpeg, jpeg.size() - 2, 0, "a few bytes"),
      spliced(jpeg, jpeg.size() - 2, 0, std::string(500, '\0')),
      spliced(webcam, webcam.find("\xFF\xD1"), 0, "a few bytes"),
      spliced(jpeg, jpeg.find("JFIF") + 5, 1, "\x02"),
      spliced(jpeg, scan + 12, 1, "\0"s),  // the last coefficient, which should be 63
      with_segment(jpeg, 0xE2, "ICC_PROFILE\0\x05\x01no profile"s),
      with_segment(jpeg, 0xE1, kExifName + "MM\0*\xFF\xFF\xFF\xF0"s)};
  const std::string png = encoded(".png", by_opencv(jpeg));
  const std::string pngs[] = {png + "trailing bytes",
                              with_chunk(png, "iCCP", "name\0\0no profile"s),
                              with_chunk(with_chunk(png, "PLTE", "rgb"), "tRNS", "early!"),
                              with_chunk(png, "sRGB", "\x09"),
                              with_chunk(png, "eXIf", "no EXIF"),
                              spliced(with_chunk(png, "tEXt", "a\0b"s), 41, 1, "c")};
  int count = 0;
  const auto check = [&](const std::string& file) {
    INFO(count);
    CHECK(same_pixels(read(file), by_opencv(jpeg)));
    folder.write("odd/" + std::to_string(count++) + ".jpg", file);
  };
  std::ranges::for_each(jpegs, check);
  std::ranges::for_each(pngs, check);
  CHECK(must_run("radial launch --quiet imagesrc location=odd ! nullsink 2>&1", folder.path()) ==
        "");
}

TEST_CASE_FIXTURE(Codecs, "a file that is damaged within fails by name") {
  for (const JpegKind kind : {JpegKind{}, {.progressive = true}, {.restart_interval = 20}}) {
    const std::string jpeg = make_jpeg(sample_photo("coffee"), kind);
    const size_t middle = jpeg.size() / 2;
    const std::string damaged[] = {std::string(jpeg).erase(middle, 1000),
                                   std::string(jpeg).insert(middle, jpeg, middle, 1000),
                                   std::string(jpeg).replace(middle, 1000, 1000, '\0'),
                                   std::string(jpeg).replace(middle, 2, "\xFF\xD9")};
    for (const std::string& file : damaged) CHECK_HOLDS(refusal(file), "a.webp: it is damaged");
    CHECK_HOLDS(refusal(jpeg.substr(0, jpeg.size() - 2)), "cut short");
  }
  std::string png = encoded(".png", photo);
  CHECK_HOLDS(refusal(png.substr(0, png.size() - 12)), "cut short");
  png[png.size() / 2] ^= 1;
  CHECK_HOLDS(refusal(png), "a.webp: it is damaged");

  folder.write("bad/a.png", png);
  folder.write("bad/b.jpg", make_jpeg(photo).erase(1000, 500));
  const Outcome outcome = shell(
      "radial launch --quiet imagesrc location=bad ! nullsink 2>&1 | grep -v 'cannot "
      "read\\|failed'",
      folder.path());
  CHECK(outcome.out == "");
}

TEST_CASE_FIXTURE(Codecs, "a huge header is refused with its size, before any pixel is read") {
  std::string jpeg = make_jpeg(photo);
  CHECK_HOLDS(refusal(jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x4E\x20\x4E\x20")),
              "found 20000x20000");
  const std::string header = png_chunk("IHDR", "\0\x1E\x84\x80\0\0\0\x02\x08\0\0\0\0"s);
  CHECK_HOLDS(refusal(encoded(".png", photo).replace(8, header.size(), header)), "found 2000000x2");
  CHECK_HOLDS(refusal(encoded(".bmp", photo).replace(18, 8, "\x70\x11\x01\0\x03\0\0\0"s)),
              "found 70000x3");
  CHECK_HOLDS(refusal("P5 20000 15000 255\n"), "found 20000x15000");
  CHECK_HOLDS(refusal("P5 100000 100000 255\n"), "at most 65535 pixels a side");
  std::string tiff = encoded(".tif", cv::Mat(3, 0x4321, CV_8U, 0.0));
  CHECK_HOLDS(refusal(tiff.replace(tiff.find("\x01\x01\x03\0\x01\0\0\0"s) + 8, 2, "\x20\x4E")),
              "found 17185x20000");
}

TEST_CASE_FIXTURE(Codecs, "other formats, and JPEG, are read and written as OpenCV does") {
  for (const std::string extension :
       {".jpg", ".JPEG", ".bmp", ".tif", ".webp", ".ppm", ".jp2", ".ras"}) {
    INFO(extension);
    const std::string file = encoded(extension, photo);
    CHECK((written(photo, extension) == file));
    CHECK(same_pixels(read(file), by_opencv(file)));
  }
  CHECK(same_pixels(read("P2 2 1 255 7 200"), cv::Mat_<uint8_t>({1, 2}, {7, 200})));
  const cv::Mat deep = noise_picture({5, 3}, CV_16UC3);
  CHECK(same_pixels(read(written(deep, ".tiff")), deep));
  CHECK_HOLDS(message_of<UsageError>([&] { written(photo, ".txt"); }),
              "expected a file that ends in");
}

TEST_CASE_FIXTURE(Codecs, "a placeholder that leaves a name without an extension is an error") {
  // By its spelling this file lies in the root, whose {folder} is empty.
  const std::string depth = "a/b/c/d/e/f/g/h/i/j/k/l";
  folder.write(depth + "/keep", "");
  folder.write("x.png", encoded(".png", photo));
  const Outcome outcome = shell("ln -s " + depth +
                                    " link; radial launch imagesrc "
                                    "location=link/../../../../../../../../../../../../x.png ! "
                                    "imagesink location='{folder}.png'",
                                folder.path());
  CHECK_HOLDS(outcome.err, "no picture's extension");
}

TEST_CASE_FIXTURE(Codecs, "every layout is written with its colours in place") {
  const std::pair<Layout, int> layouts[] = {{Layout::rgb, cv::COLOR_BGR2RGB},
                                            {Layout::bgra, cv::COLOR_BGR2BGRA},
                                            {Layout::rgba, cv::COLOR_BGR2RGBA}};
  for (const auto& [layout, conversion] : layouts) {
    cv::Mat pixels;
    cv::cvtColor(photo, pixels, conversion);
    const Image narrower{.width = 100,
                         .height = pixels.rows,
                         .layout = layout,
                         .stride = ptrdiff_t(pixels.step),
                         .pixels = pixels.data};
    for (const std::string extension : {".png", ".jpg", ".bmp"})
      CHECK(same_pixels(by_opencv(written(narrower, extension)),
                        by_opencv(encoded(extension, photo.colRange(0, 100)))));
  }
}

TEST_CASE_FIXTURE(Codecs, "a PNG is about as small as OpenCV's") {
  cv::Mat edges;
  cv::Canny(sample_photo("coffee"), edges, 100, 200);
  for (const cv::Mat& picture :
       {edges, sample_photo("coffee"), noise_picture({300, 200}, CV_16UC3)}) {
    const std::string file = written(picture, ".png");
    CHECK(same_pixels(by_opencv(file), picture));
    CHECK(double(file.size()) < 1.2 * double(encoded(".png", picture).size()));
  }
}

TEST_CASE_FIXTURE(Codecs, "OpenCV is loaded only for another format") {
  const auto loads_opencv = [&](const std::string& from, const std::string& to) {
    folder.write("a" + from, encoded(from, photo));
    const std::string loaded = must_run("LD_DEBUG=files radial launch imagesrc location=a" + from +
                                            " ! imagesink location=b" + to + " 2>&1",
                                        folder.path());
    return loaded.find("libopencv") != std::string::npos;
  };
  CHECK_FALSE(loads_opencv(".jpg", ".png"));
  CHECK_FALSE(loads_opencv(".png", ".jpg"));
  CHECK(loads_opencv(".bmp", ".png"));
}

}  // namespace
}  // namespace radial::test
