#include <fmt/core.h>

#include <mutex>
#include <radial/files.hpp>
#include <radial/plugin.hpp>
#include <vector>

#include "plugins/vision/picture_file.hpp"

namespace radial::vision {

class ImageSink : public Node, public FileWriter {
 public:
  void prepare() override {
    const bool is_folder = !location_->has_filename() || std::filesystem::is_directory(*location_);
    pattern_ = is_folder ? *location_ / "{name}.png" : *location_;
    numbers_frames_ = pattern_.native().find("{frame}") != std::string::npos;
    if (can_write_picture(pattern_)) return;
    throw UsageError(fmt::format(
        "location: expected a file that ends in .png, .jpg, .bmp, .tif or the like, or a "
        "folder that ends in /, found '{}'",
        location_->string()));
  }

  Path file_for(const Item& item) const override { return output_path(pattern_, item); }

  Ordering ordering() const override { return Ordering::any; }

  void process(Step& step) override {
    if (!numbers_frames_) claim_only_frame(step.item());
    write_picture(step.read(in_), output_path(pattern_, step.item(), step.number()));
  }

 private:
  void claim_only_frame(const Item& item) {
    const std::lock_guard lock(mutex_);
    if (written_.size() <= item.index) written_.resize(item.index + 1);
    if (written_[item.index]) {
      throw UsageError(fmt::format(
          "{} has several frames; put {{frame}} in location, so that each gets a file", item.name));
    }
    written_[item.index] = true;
  }

  Input<Image> in_{this, "in", "The pictures to write"};
  Param<Path> location_{
      this,
      "location",
      std::nullopt,
      "A file, which may hold {stem}, {name}, {folder}, {index} and {frame}; or a folder/",
      {.required = true}};

  Path pattern_;
  bool numbers_frames_ = false;
  std::mutex mutex_;
  std::vector<bool> written_;  // by item
};

RADIAL_NODE(ImageSink, "imagesink", "Writes picture files, in the format of their extension");

}  // namespace radial::vision
