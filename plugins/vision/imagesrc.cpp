#include <radial/plugin.hpp>

#include "plugins/common/item_labels.hpp"
#include "plugins/vision/picture_file.hpp"

namespace radial::vision {

// A picture that OpenCV may not read, such as a phone's HEIC, fails by name: it is not skipped.
constexpr const char* kPictureExtensions =
    ".avif .bmp .gif .heic .heif .jfif .jp2 .jpeg .jpg .pbm .pgm .png .pnm .ppm .tif .tiff .webp";

class ImageSource : public Source {
 public:
  void prepare() override { labels_.check(); }

  std::vector<Item> items() override {
    std::vector<Item> found = labels_.find(*location_, kPictureExtensions);
    for (Item& item : found) {
      // Pictures sorted into folders are sorted by class.
      if (!labels_.gives_label())
        item.label = Symbol(Path(item.name).parent_path().filename().native());
    }
    return found;
  }

  void open(const Item& item) override { opened_ = &item; }

  bool read(Step& step) override {
    step.scratch<const Item*>(*this) = opened_;
    return false;
  }

  Ordering ordering() const override { return Ordering::any; }

  void process(Step& step) override {
    const Image& image = step.write(out_) = read_picture(step.scratch<const Item*>(*this)->path);
    if (step.item().index == 0) first_ = {image.width, image.height, image.layout, image.depth};
  }

  void report(Report& report) const override {
    if (first_.width == 0) return;
    report.add("width", first_.width, "pixels");
    report.add("height", first_.height, "pixels");
    report.add("channels", channel_count(first_.layout));
    report.add("depth", first_.depth, "bits");
  }

 private:
  Output<Image> out_{this, "out", "Each file's picture, upright"};
  Param<Path> location_{this,
                        "location",
                        std::nullopt,
                        "A file, a folder, or a pattern such as 'photos/*.jpg'",
                        {.required = true}};
  ItemLabels labels_{this};

  const Item* opened_ = nullptr;
  Image first_;  // its shape alone
};

RADIAL_NODE(ImageSource, "imagesrc", "Reads picture files", kPictureExtensions);

}  // namespace radial::vision
