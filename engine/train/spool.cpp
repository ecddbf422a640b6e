#include "engine/train/spool.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "engine/description/naming.hpp"
#include "engine/graph/topology.hpp"
#include "engine/run/session.hpp"
#include "radial/step.hpp"

namespace radial {
namespace {

// Packets as bytes, for this process only: a Mark holds its symbols as addresses.
class Tape {
 public:
  struct Take {
    Item item;
    long offset = 0;
    size_t packets = 0;
  };

  Tape() { check(file_ != nullptr); }

  template <class T>
  void put(const T* values, size_t count = 1) {
    check(count == 0 || std::fwrite(values, sizeof(T), count, file_.get()) == count);
  }
  template <class T>
  void get(T* values, size_t count = 1) {
    check(count == 0 || std::fread(values, sizeof(T), count, file_.get()) == count);
  }
  long position() const { return std::ftell(file_.get()); }
  void seek(long offset) { check(std::fseek(file_.get(), offset, SEEK_SET) == 0); }

  std::vector<Take> takes;
  std::vector<Format> formats;

 private:
  static void check(bool succeeded) {
    if (!succeeded)
      throw Error("cannot keep the recording in a temporary file: " +
                  std::generic_category().message(errno));
  }

  std::unique_ptr<FILE, int (*)(FILE*)> file_{std::tmpfile(), std::fclose};
};

struct PacketHeader {
  size_t format;
  size_t rows;   // or an image's height
  size_t width;  // values a row, or pixels
  Layout layout = Layout::grey;
  int depth = 8;
};

class Recorder : public Node {
 public:
  Recorder(std::shared_ptr<Tape> tape, const Wish& wish) : tape_(std::move(tape)) {
    in_.wish_for(wish);
  }

  void negotiate() override { tape_->formats.push_back(in_.format()); }

  void process(Step& step) override {
    if (tape_->takes.empty() || tape_->takes.back().item.index != step.item().index) {
      tape_->takes.push_back({step.item(), tape_->position()});
    }
    ++tape_->takes.back().packets;
    const size_t format = tape_->formats.size() - 1;
    if (const Image* image = step.find<Image>(in_)) {
      const PacketHeader header{format, size_t(image->height), size_t(image->width), image->layout,
                                image->depth};
      tape_->put(&header);
      for (int y = 0; y < image->height; ++y) tape_->put(image->row(y), image->row_bytes());
    } else {
      const Reals& rows = step.read<Reals>(in_);
      const PacketHeader header{format, rows.rows(), rows.width};
      tape_->put(&header);
      tape_->put(rows.marks.data(), rows.marks.size());
      tape_->put(rows.values.data(), rows.values.size());
    }
  }

 private:
  Input<Reals, Image> in_{this, "in", "What a live source gives"};
  std::shared_ptr<Tape> tape_;
};

class Player : public Source {
 public:
  explicit Player(std::shared_ptr<Tape> tape) : tape_(std::move(tape)) {}

  std::vector<Item> items() override {
    std::vector<Item> items;
    for (const Tape::Take& take : tape_->takes) items.push_back(take.item);
    return items;
  }

  void open(const Item& item) override {
    tape_->seek(tape_->takes[item.index].offset);
    packets_left_ = tape_->takes[item.index].packets;
  }

  bool read(Step& step) override {
    PacketHeader header{};
    tape_->get(&header);
    out_.set_format(tape_->formats[header.format]);
    if (out_.format().kind == Kind::image) {
      // Taken as 8-bit and twice as wide, the buffer holds 16-bit samples too.
      Image& image = step.write_image(out_, int(header.width) * header.depth / 8, int(header.rows),
                                      header.layout);
      image.width = int(header.width);
      image.depth = header.depth;
      tape_->get(image.pixels, image.row_bytes() * header.rows);
    } else {
      Reals& rows = step.write<Reals>(out_);
      rows.width = header.width;
      rows.marks.resize(header.rows);
      rows.values.resize(header.rows * header.width);
      tape_->get(rows.marks.data(), rows.marks.size());
      tape_->get(rows.values.data(), rows.values.size());
    }
    return --packets_left_ > 0;
  }

 private:
  Output<Reals, Image> out_{this, "out", "What the live source gave"};
  std::shared_ptr<Tape> tape_;
  size_t packets_left_ = 0;
};

}  // namespace

RunReport spool_source(Resolved& description, const std::string& name, const Wish& wish,
                       const Options& options) {
  const auto tape = std::make_shared<Tape>();
  Resolved recording{upstream_of(description, name)};
  append_behind(recording, name, {.name = name + "@spool", .type = "spool", .make = [tape, wish] {
                                    return std::make_unique<Recorder>(tape, wish);
                                  }});

  Session session(recording, options);
  session.runner(BadItem::is_fatal).run();
  if (options.stop != nullptr) *options.stop = false;

  NodeDescription& source = description.nodes[node_index(description, name)];
  source.settings.clear();
  source.make = [tape] { return std::make_unique<Player>(tape); };
  return session.report();
}

}  // namespace radial
