#include "plugins/vision/codecs/choose.hpp"

#include <fmt/core.h>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <radial/error.hpp>

namespace radial::vision {
namespace {

// Never unloaded: pictures that it decoded may outlive everything here.
const Codec& load_opencv_codec() {
  const std::filesystem::path file =
      boost::dll::this_line_location().parent_path() / "codecs/opencv.so";
  std::error_code error;
  const boost::dll::shared_library library(
      file, boost::dll::load_mode::type(RTLD_LAZY | RTLD_NODELETE), error);
  if (!error) return library.get<const Codec>("radial_opencv_codec");
  const char* cause = ::dlerror();
  throw Error(fmt::format("formats other than JPEG and PNG need {}: {}", file.string(),
                          cause ? cause : error.message()));
}

// The first that is suitable, or else OpenCV's.
template <class Suitable>
const Codec& first_codec(Suitable suitable) {
  for (const Codec* codec : {&kJpegCodec, &kPngCodec}) {
    if (suitable(*codec)) return *codec;
  }
  static const Codec& opencv = load_opencv_codec();
  return opencv;
}

}  // namespace

const Codec& codec_that_reads(std::string_view file) {
  return first_codec([&](const Codec& codec) { return file.starts_with(codec.signature); });
}

const Codec* codec_that_writes(const std::string& extension) {
  const Codec& codec = first_codec([&](const Codec& each) { return each.writes(extension); });
  return codec.writes(extension) ? &codec : nullptr;
}

}  // namespace radial::vision
