// serialsrc on a pseudo-terminal, whose other end plays the board.
#include <doctest/doctest.h>
#include <pty.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <radial/pipeline.hpp>
#include <thread>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

class Board {
 public:
  Board() {
    termios raw{};
    cfmakeraw(&raw);
    REQUIRE(openpty(&board_, &port_, nullptr, &raw, nullptr) == 0);
  }
  ~Board() {
    unplug();
    close(port_);
  }
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  std::string device() const { return ttyname(port_); }
  void send(std::string_view text) const {
    REQUIRE(write(board_, text.data(), text.size()) == std::ssize(text));
  }
  void unplug() { close(std::exchange(board_, -1)); }

 private:
  int board_ = -1;
  int port_ = -1;
};

/// A pipeline from the board to a file, running on a thread of its own.
class Recording {
 public:
  Recording(const Board& board, const std::string& parameters)
      : pipeline_(Pipeline::parse("serialsrc device=" + board.device() + " " + parameters +
                                      " ! tablesink location=" + folder_ / "out.csv",
                                  {.stop = &stop_})),
        report_(std::async(std::launch::async, [this] { return pipeline_.run(); })) {}
  ~Recording() { stop(); }

  bool soon_holds(std::string_view text) const {
    for (int tries = 0; tries < 2000; ++tries) {
      if (exists(folder_.path() / "out.csv") && rows().find(text) != std::string::npos) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
  }

  void stop() { stop_ = true; }
  RunReport report() { return report_.get(); }
  std::string rows() const { return read_bytes(folder_ / "out.csv"); }
  const TempDir& folder() const { return folder_; }

 private:
  TempDir folder_;
  std::atomic<bool> stop_ = false;
  Pipeline pipeline_;
  std::future<RunReport> report_;
};

TEST_CASE("a stream joined in mid-line, and garbled, loses only its broken lines") {
  Board board;
  board.send("5,2,3\r\n4,5,6\r\n7,\xFE\xFF,9\r\n1,1,1\r\n2,2,2\r\n3,3,3\r\n4,4,4\r\n");
  Recording recording(board, "columns=x,y,z");
  REQUIRE(recording.soon_holds("4,4,4\n"));
  board.send("1,2,34,5,6\r\n\"8,8,8\r\n9,9");
  board.send(",9\r\n7,7,");
  REQUIRE(recording.soon_holds("9,9,9\n"));
  board.unplug();
  const RunReport report = recording.report();
  CHECK(recording.rows() == "row,x,y,z\n0,4,5,6\n1,1,1,1\n2,2,2,2\n3,3,3,3\n4,4,4,4\n5,9,9,9\n");
  CHECK(report.node("serialsrc0").number("dropped_lines") == 5);
}

TEST_CASE("a labelled recording reads back as a training file") {
  Board board;
  board.send("Booting...\nmillis,ax,ay\n100,1.5,2\n120,2.5,1\n140,0.5,3\n160,1,1\n");
  Recording recording(board, "class=wave");
  REQUIRE(recording.soon_holds("0.16,1,1,wave\n"));
  recording.stop();
  CHECK(recording.report().succeeded());
  CHECK(must_run("radial launch tablesrc location=out.csv ! tablesink | cut -d, -f2-",
                 recording.folder().path()) == recording.rows());
}

TEST_CASE("a silent port can be stopped, and a missing one is named") {
  Board board;
  Recording recording(board, "");
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  recording.stop();
  CHECK(recording.report().rows == 0);

  const Outcome run =
      shell("radial launch serialsrc device=absent ! tablesink", recording.folder().path());
  CHECK(run.status == 1);
  CHECK_HOLDS(run.err, "absent: cannot be opened");
}

}  // namespace
}  // namespace radial::test
