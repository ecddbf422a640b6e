// The installed tree and the Debian package, and what users build against them.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/support/command.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/pictures.hpp"

namespace radial::test {
namespace {

std::string with_paths(const std::string& script) {
  return fmt::format("build='{}' source='{}' checks='{}'\n{}", build_path("").string(),
                     source_path("").string(), source_path("tests/e2e/install").string(), script);
}

/// Installed once, and then moved.
const TempDir& installation() {
  static const TempDir folder;
  static const std::string log =
      must_run(with_paths("cmake --install \"$build\" --prefix \"$PWD/first\"; mv first moved"),
               folder.path());
  return folder;
}

std::string run_installed(const std::string& script, const TempDir& folder = {}) {
  return must_run(with_paths(fmt::format(R"sh(
    prefix='{}'
    export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix CMAKE_GENERATOR=Ninja
    export CXXFLAGS='-Wall -Wextra -Wno-missing-field-initializers -Werror'
    export GST_PLUGIN_PATH=$(echo "$prefix"/lib*/gstreamer-1.0)
    samples=$prefix/share/radial/samples
    {})sh",
                                         installation() / "moved", script)),
                  folder.path());
}

TEST_CASE("a moved installation runs both main jobs, and names neither the sources nor the build") {
  CHECK_HOLDS(run_installed(R"sh("$checks/both-jobs" "$prefix")sh"), "accuracy");
  CHECK(run_installed(R"sh(
    find "$prefix" -type f \( -executable -o -name '*.so*' \) -exec readelf --dynamic {} + 2>/dev/null |
      grep PATH >paths
    grep -rF -e "$build" -e "$source" -e /first paths "$prefix"/lib*/{cmake,pkgconfig} || true)sh") ==
        "");
}

TEST_CASE("the public headers and the library need nothing else") {
  CHECK(
      run_installed(
          R"sh(grep -rE '#include.*(yaml|boost|hwy|tbb|fmt|nlohmann|gst|engine/)' "$prefix/include" || true)sh") ==
      "");
  CHECK(run_installed(R"sh(ldd "$prefix"/lib*/libradial.so | grep -E 'opencv|gst' || true)sh") ==
        "");
}

TEST_CASE("a program builds with pkg-config, and the library prints nothing") {
  CHECK(run_installed(R"sh(
    export PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig)
    c++ -std=c++20 $CXXFLAGS "$checks/both_jobs.cpp" $(pkg-config --cflags --libs radial) -o program
    ./program 2>&1)sh") == "32 edge pixels\nclass2\n");
}

TEST_CASE("the sample plugin builds, installs, and gives the same bytes on both backends") {
  const TempDir folder;
  folder.write("in.csv", "x\n0\n-64\n0\n0\n50\n");
  const std::string out = run_installed(R"sh(
    cmake -S "$samples/plugin" -B plugin >log; cmake --build plugin >&2
    RADIAL_PLUGIN_PATH=plugin radial launch --compare testsrc ! gain ! digitize range=-8,8 ! envelope ! nullsink >log
    cmake --install plugin --prefix "$prefix" >log
    radial launch --backend hardware --report report.json tablesrc location=in.csv \
      ! digitize range=-127,127 bits=8 ! envelope name=e decay=2 ! tablesink | cut -d, -f3 | xargs
    grep -A5 '"e": {' report.json | grep -o '"cycles": [0-9]*')sh",
                                        folder);
  CHECK(out == "x 0 64 48 36 50\n\"cycles\": 6\n");
}

TEST_CASE("the sample application builds, and learns a class while it runs") {
  const TempDir folder;
  cv::Mat scene;
  cv::hconcat(sample_texture("gravel")({0, 0, 96, 128}), sample_texture("brick")({0, 0, 128, 128}),
              scene);
  cv::imwrite(folder / "scene.png", scene);
  run_installed(R"sh(
    cmake -S "$samples/app" -B app >log; cmake --build app >&2
    radial train -o model.yaml imagesrc location="$samples/textures/gr*.jpg" label-from=name \
      ! window size=32 ! features ! rce neurons=16
    app/surfaces model.yaml 'filesrc location=scene.png ! pngdec ! imagefreeze num-buffers=200' \
      'jpegenc ! avimux ! filesink location=out.avi' brick 96,0,128,128 >tally
    head -1 tally >first; tail -1 tally >last
    radial inspect taught.yaml >taught
    radial launch --report report.json gstsrc location=out.avi ! nullsink)sh",
                folder);
  CHECK(read_bytes(folder / "first").find("brick") == std::string::npos);
  CHECK_HOLDS(read_bytes(folder / "last"), "frame 199: brick=");
  CHECK_HOLDS(read_bytes(folder / "last"), "gravel=");
  CHECK_HOLDS(read_bytes(folder / "taught"), "brick");
  CHECK_HOLDS(read_bytes(folder / "report.json"), "\"frames\": 200");
}

TEST_CASE("the man page has every command, and groff finds no fault in it") {
  const std::string page =
      run_installed(R"sh(groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/radial.1" 2>&1)sh");
  CHECK(page.starts_with("RADIAL(1)"));
  for (const char* part :
       {"radial launch [OPTIONS]", "radial train [OPTIONS]", "--backend", "RADIAL_PLUGIN_PATH"})
    CHECK_HOLDS(page, part);
}

TEST_CASE("bash completes commands, options, nodes, parameters and their words") {
  const auto complete = [](const std::string& line) {
    return run_installed(fmt::format(R"sh(
      set +eo pipefail; source "$prefix/share/bash-completion/completions/radial"
      COMP_LINE='{}'; COMP_POINT=${{#COMP_LINE}}
      _radial radial "${{COMP_LINE##*[ =]}}"; echo -n "${{COMPREPLY[*]}}")sh",
                                     line));
  };
  CHECK(complete("radial tr") == "train");
  CHECK(complete("radial launch --comp") == "--compare");
  CHECK(complete("radial launch --backend h") == "hardware");
  CHECK(complete("radial launch imagesrc location=a.png ! rb") == "rbfnn");
  CHECK(complete("radial launch imagesrc location=a.png ! rbfnn sens") == "sensitivity=");
  CHECK(complete("radial train -o m.yaml imagesrc ! rbfnn inputs=") == "gradient pixels context");
  CHECK(complete("radial launch imagesrc location=").empty());  // so the shell offers files
}

TEST_CASE("the Debian package declares its libraries, and its files run both main jobs") {
  const TempDir folder;
  const std::string depends = must_run(with_paths(R"sh(
    cpack --config "$build/CPackConfig.cmake" -B "$PWD" >log
    dpkg-deb --extract radial_*.deb root
    test -f root/usr/share/man/man1/radial.1.gz
    GST_PLUGIN_PATH=$PWD/root$(pkg-config --variable=pluginsdir gstreamer-1.0) "$checks/both-jobs" "$PWD/root/usr" >log
    dpkg-deb --field radial_*.deb Depends)sh"),
                                       folder.path());
  for (const char* package : {"libyaml-cpp", "libtbb", "libhwy", "libopencv-imgcodecs",
                              "libsndfile", "libgstreamer1.0-0", "gstreamer1.0-plugins-base"})
    CHECK_HOLDS(depends, package);
}

// scripts/check-packages goes on to build it.
TEST_CASE("another project fetches Radial from a git URL, without its tests and optimised") {
  const std::string commands = must_run(with_paths(R"sh(
    mkdir repository
    cp -r "$source"/{CMakeLists.txt,cmake,engine,hwblocks,plugins} repository
    git -C repository init --quiet --initial-branch=main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost commit --quiet --message=Sources
    cmake -S "$checks/fetching" -B project -G Ninja -DRADIAL_URL="file://$PWD/repository" -DRADIAL_TAG=main >log 2>&1
    ninja -C project -t commands all | grep -E 'both_jobs|_simd.cpp|_test')sh"),
                                        TempDir().path());
  CHECK_HOLDS(commands, "libradial.so");
  CHECK_HOLDS(commands, "-O3");
  CHECK(commands.find("_test") == std::string::npos);
}

}  // namespace
}  // namespace radial::test
