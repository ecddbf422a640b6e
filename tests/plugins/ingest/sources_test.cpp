// The source nodes, through the command line.
#include <doctest/doctest.h>
#include <sndfile.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace radial::test {
namespace {

std::string dump(const std::string& source, const TempDir& folder) {
  return must_run("radial launch " + source + " ! tablesink", folder.path());
}

TEST_CASE("labels and groups come from folders and file names") {
  const TempDir folder;
  folder.write("logs/walk/7_ann.1.csv", "x\n1.5\n");
  folder.write("logs/sit/10_bo.2.CSV", "x\n2\n");
  folder.write("logs/notes.md", "not a log");
  CHECK(dump("tablesrc location=logs label-from=folder group-from='*_{}.*'", folder) ==
        "file,row,x,label,group\n"
        "logs/sit/10_bo.2.CSV,0,2,sit,bo\n"
        "logs/walk/7_ann.1.csv,0,1.5,walk,ann\n");
  CHECK_HOLDS(dump("tablesrc location='logs/walk/*' label-from=name", folder), "1.5,7_ann\n");
  const Outcome unmatched =
      shell("radial launch tablesrc location=logs label-from='{}-*' ! tablesink", folder.path());
  CHECK(unmatched.status == 1);
  CHECK_HOLDS(unmatched.err, "10_bo.2.CSV: the name does not match");
}

TEST_CASE("an Edge Impulse file is labelled by its name") {
  const TempDir folder;
  folder.write("wave.3r7.json", R"({"interval_ms":10,"sensors":[{"name":"a"}],"values":[4,5]})");
  CHECK(dump("tablesrc location=wave.3r7.json", folder) ==
        "file,row,time,a,label\nwave.3r7.json,0,0,4,wave\nwave.3r7.json,1,0.01,5,wave\n");
}

TEST_CASE("later files follow the first by name, and a bad one fails alone") {
  const TempDir folder;
  folder.write("1.csv", "x,y\n1,2\n");
  folder.write("2.csv", "x,z\n3,4\n");
  folder.write("3.csv", "Y;X\n6;5\n");
  const Outcome run = shell("radial launch tablesrc location=. ! tablesink", folder.path());
  CHECK(run.status == 1);
  CHECK_HOLDS(run.out, "3.csv,0,5,6\n");
  CHECK(run.out.find("2.csv") == std::string::npos);
  CHECK_HOLDS(run.err, "2.csv: expected the channels of");
}

// The class is the colour's, swapped where x is negative. Each file holds one colour.
void write_colours(const TempDir& folder) {
  const std::string colours[] = {"red", "green", "blue"};
  for (int c = 0; c < 3; ++c) {
    std::string text = "x,colour,kind\n";
    for (int i = 0; i < 60; ++i) {
      const int x = (i % 2 ? 1 : -1) * (10 + i % 7);
      text += std::to_string(x) + "," + colours[c] + ((c == 1) == (x > 0) ? ",a\n" : ",b\n");
    }
    folder.write("train/" + colours[c] + ".csv", text);
  }
}

TEST_CASE("a model learns the categories of all its files or of a pipe, and binds them by name") {
  const TempDir folder;
  write_colours(folder);
  folder.write("new.csv", "kind,Colour,x\n?,GREEN,12\n?,red,12\n?,red,-12\n?,pink,12\n");
  for (const std::string training :
       {"radial train -o m.yaml tablesrc location=train label=kind ! rce",
        "cat train/* | radial train -o m.yaml tablesrc location=- label=kind ! rce"}) {
    must_run(training, folder.path());
    CHECK_HOLDS(must_run("radial inspect m.yaml", folder.path()),
                "x, colour=blue, colour=green, colour=red");
    const Outcome run = shell(
        "radial launch tablesrc location=- ! model location=m.yaml ! tablesink <new.csv | cut -d, "
        "-f2",
        folder.path());
    CHECK_HOLDS(run.out, "label\na\nb\na\n");
    CHECK_HOLDS(run.err, "stdin:5: colour is \"pink\"");
    CHECK_HOLDS(run.err, "unseen categories: 1");
  }
  must_run(
      "cat train/red.csv | radial teach -o m.yaml tablesrc location=- label=kind ! model "
      "location=m.yaml",
      folder.path());
  const Outcome lacking =
      shell("echo 'x\n1' | radial launch tablesrc location=- ! model location=m.yaml ! nullsink",
            folder.path());
  CHECK_HOLDS(lacking.err, "'colour=blue', which the data lacks");
}

TEST_CASE("words are no channels before a window, nor where they repeat the folder's name") {
  const TempDir folder;
  write_colours(folder);
  for (const std::string source : {"location=train", "location=-"}) {
    must_run("cat train/* | radial train -o m.yaml tablesrc label=kind " + source +
                 " ! window size=1 ! features kinds=statistics",
             folder.path());
    CHECK(must_run("radial inspect m.yaml", folder.path()).find("colour") == std::string::npos);
  }
  CHECK_HOLDS(dump("tablesrc location=train label-from=name ignore=kind", folder),
              "file,row,x,label\n");
  CHECK_HOLDS(dump("tablesrc location=train label=kind scale=2", folder),
              "blue.csv,0,-20,1,0,0,a\n");
}

TEST_CASE("a column of numbers that is the label's code is told of, even in a sorted file") {
  const std::string rows =
      "seq 3000 | awk '{ print $1 % 7 \",\" ($1 > 2900) \",k\" ($1 > LAST) }' LAST=";
  const std::string read = " | radial launch tablesrc location=- columns=x,code,label ! nullsink";
  const TempDir folder;
  CHECK_HOLDS(shell(rows + "2900" + read, folder.path()).err, "code has one value for each label");
  CHECK(shell(rows + "2901" + read, folder.path()).err.find("warning") == std::string::npos);
}

TEST_CASE("raw counts get names, a rate and a scale") {
  const TempDir folder;
  CHECK(must_run("printf '4 8 1\\n12 16 1\\n20 24 1\\n' | radial launch tablesrc location=- "
                 "columns=ax,ay,- rate=50 scale=0.25,2 limit=2 ! tablesink",
                 folder.path()) == "row,time,ax,ay\n0,0,1,16\n1,0.02,3,32\n");
}

TEST_CASE("a model gives the same answers on a clean log, a reordered one and a board's counts") {
  const TempDir folder;
  must_run(R"sh(radial launch testsrc packets=100 ! tablesink location=clean.csv
    radial train -o m.yaml tablesrc location=clean.csv ! digitize ! window size=32 ! features ! rce
    awk -F, -v OFS=';' '{ print toupper($5), $6, $3, $2, $4 }' clean.csv >reordered.csv
    awk -F, 'NR > 1 { printf "%.17g %.17g %.17g\n", 4 * $3, 4 * $4, 4 * $5 }' clean.csv >counts.txt)sh",
           folder.path());
  const auto answers = [&](const std::string& source) {
    return must_run("radial launch tablesrc location=" + source +
                        " ! model location=m.yaml ! tablesink | cut -d, -f2-6",
                    folder.path());
  };
  const std::string expected = answers("clean.csv");
  CHECK_HOLDS(expected, "class3,identified");
  CHECK(answers("reordered.csv") == expected);
  CHECK(answers("counts.txt columns=ch1,ch2,ch3 rate=100 scale=0.25") == expected);
}

TEST_CASE("a log replayed slowly gives what it gives at once, and rows come out as they go in") {
  const TempDir folder;
  std::string log = "time_ms,x\n";
  for (int i = 0; i < 40; ++i) log += std::to_string(20 * i) + "," + std::to_string(i % 7) + "\n";
  folder.write("log.csv", log);
  // The replay ends only once it has seen its last row come out.
  must_run(R"sh(run() { timeout 20 radial launch tablesrc location=- ! tablesink location="$1"; }
              run fast.csv <log.csv
              { while read -r line; do echo "$line"; sleep 0.02; done <log.csv
                timeout 20 sh -c 'until grep -qs ^39, slow.csv; do sleep 0.02; done'; } | run slow.csv)sh",
           folder.path());
  CHECK(read_bytes(folder / "slow.csv") == read_bytes(folder / "fast.csv"));
  CHECK_HOLDS(read_bytes(folder / "slow.csv"), "39,0.78,4\n");
}

TEST_CASE("inspect says how a file was understood") {
  const TempDir folder;
  folder.write("log.txt", "A title\nms;x;User;class\n0;1,5;1;a\n20;?;1;b\n40;2,5;1;b\n");
  const std::string text = must_run("radial inspect log.txt | tr -s ' '", folder.path());
  for (const char* part : {"semicolon-separated, decimal commas, header on line 2", "rate 50 Hz",
                           "User left out: identifier", "class label", " b 2\n"}) {
    CHECK_HOLDS(text, part);
  }
}

TEST_CASE("wavsrc mixes down, or keeps the channels") {
  const TempDir folder;
  SF_INFO info{.samplerate = 8000, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  SNDFILE* file = sf_open((folder / "3_ann.wav").c_str(), SFM_WRITE, &info);
  std::vector<short> frames(2 * 5000, 0);
  frames[2 * 4999] = 16384;
  frames[2 * 4999 + 1] = -8192;
  sf_write_short(file, frames.data(), std::ssize(frames));
  sf_close(file);
  CHECK(dump("wavsrc location=. label-from='{}_*'", folder).ends_with(",4999,0.624875,0.125,3\n"));
  CHECK(dump("wavsrc location=3_ann.wav mono=false", folder).ends_with(",0.5,-0.25\n"));

  folder.write("bad.wav", "RIFF");
  const Outcome run = shell("radial launch wavsrc location=bad.wav ! tablesink", folder.path());
  CHECK(run.status == 1);
  CHECK_HOLDS(run.err, "bad.wav: ");
}

TEST_CASE("a WAV file is read to its end if its header has no length, and told of if it is cut") {
  const TempDir folder;
  const auto write = [&](const std::string& riff_size, const std::string& data_size) {
    using namespace std::string_literals;
    folder.write("a.wav", "RIFF" + riff_size +
                              "WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x10\0data"s +
                              data_size + "\0\x40\0\xE0"s);
    return shell("radial launch wavsrc location=a.wav ! tablesink | cut -d, -f4", folder.path());
  };
  const auto size = [](char bytes) { return std::string{bytes, 0, 0, 0}; };
  const std::string largest(4, '\xFF');
  for (const Outcome& run : {write(size(40), size(4)), write(size(0), size(0)),
                             write(size(36), size(0)), write(largest, largest)}) {
    CHECK(run.out == "audio\n0.5\n-0.25\n");
    CHECK(run.err.find("warning") == std::string::npos);
  }
  CHECK_HOLDS(write(size(100), size(64)).err, "cut short, at 48 bytes of 108");
}

TEST_CASE("a WAV file's description is not taken for its samples") {
  using namespace std::string_literals;
  const TempDir folder;
  folder.write("a.wav",
               "RIFF\x3C\x20\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x10\0"
               "JUNK\x10\0\0\0pump data\0\0\0\0\0\0\0data\0\x20\0\0"s +
                   std::string(8192, '\0'));
  CHECK(std::ranges::count(dump("wavsrc location=a.wav", folder), '\n') == 1 + 4096);
}

TEST_CASE("beside the label of a folder, a column named like one is a feature") {
  const TempDir folder;
  folder.write("in/bad/1.csv", "class,target\n1,0\n2,0\n");
  folder.write("in/ok/1.csv", "class,target\n2,1\n1,1\n");
  CHECK(
      dump("tablesrc location=in label-from=folder", folder).starts_with("file,row,class,label\n"));
}

TEST_CASE("a job copies its tables again for a new category, and only then") {
  const TempDir folder;
  folder.write("job.yaml",
               "nodes:\n  in: {type: tablesrc, location: in}\n"
               "  out: {type: tablesink, location: 'out/{stem}.csv'}\nlinks: [in ! out]\n");
  const auto add = [&](const std::string& name, const std::string& word) {
    folder.write("in/" + name, "x,colour\n5,red\n2,red\n7," + word + "\n");
    must_run("radial run job.yaml", folder.path());
    return std::filesystem::last_write_time(folder / "out/a.csv");
  };
  const auto first = add("a.csv", "green");
  CHECK((add("b.csv", "green") == first));
  add("c.csv", "blue");
  CHECK_HOLDS(must_run("cat out/a.csv", folder.path()), "x,colour=blue,colour=green,colour=red");
}

TEST_CASE("testsrc makes as many rows as asked for, the same for one seed") {
  const TempDir folder;
  const std::string rows = dump("testsrc packets=3 rows=200 channels=1", folder);
  CHECK(std::ranges::count(rows, '\n') == 601);
  CHECK(rows.ends_with(",class2\n"));
  CHECK(rows == dump("testsrc packets=600 rows=1 channels=1", folder));
  CHECK(rows != dump("testsrc packets=3 rows=200 channels=1 seed=2", folder));
}

}  // namespace
}  // namespace radial::test
