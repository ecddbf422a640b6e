#include "engine/cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <cstdio>

namespace radial::cli {
namespace {

constexpr std::chrono::milliseconds kFirstBar{300};  // a short run shows nothing
constexpr std::chrono::milliseconds kBetweenBars{100};
constexpr std::chrono::milliseconds kBetweenLines{5000};

std::atomic<bool> stop_flag = false;

void on_stop_signal(int number) {
  if (!stop_flag.exchange(true)) return;
  std::signal(number, SIG_DFL);
  std::raise(number);
}

std::string progress_figures(const RunProgress& progress, double elapsed_seconds) {
  const double share = *progress.share;
  std::string text = fmt::format("{:3.0f}%", std::floor(100 * share));
  if (progress.items > 1) {
    text += fmt::format("  {}/{}  {:.1f}/s", progress.items_done, progress.items,
                        double(progress.items_done) / elapsed_seconds);
  }
  if (share > 0) {
    const long left = std::lround(elapsed_seconds * (1 - share) / share);
    text += fmt::format("  {}:{:02} left", left / 60, left % 60);
  }
  return text;
}

}  // namespace

std::atomic<bool>& stop_on_signal() {
  std::signal(SIGINT, on_stop_signal);
  std::signal(SIGTERM, on_stop_signal);
  return stop_flag;
}

Console::Console(bool quiet)
    : quiet_(quiet),
      terminal_(::isatty(STDERR_FILENO) == 1),
      next_update_(Clock::now() + (terminal_ ? kFirstBar : kBetweenLines)) {}

void Console::say(Severity severity, std::string_view text) {
  if (quiet_ && severity == Severity::note) return;
  clear_bar();
  constexpr std::array kPrefixes{"", "warning: ", "error: "};
  fmt::print(stderr, "radial: {}{}\n", kPrefixes.at(size_t(severity)), text);
}

void Console::show(const RunProgress& progress) {
  if (quiet_ || !progress.share) return;
  const Clock::time_point now = Clock::now();
  if (progress.activity != activity_) {
    activity_ = progress.activity;
    activity_start_ = now;
  }
  if (now < next_update_ || now < activity_start_ + kBetweenBars) return;  // too soon for a rate
  next_update_ = now + (terminal_ ? kBetweenBars : kBetweenLines);

  const std::string figures =
      progress_figures(progress, std::chrono::duration<double>(now - activity_start_).count());
  if (!terminal_) return fmt::print(stderr, "radial: {}: {}\n", activity_, figures);
  constexpr size_t kWidth = 20;
  const std::string filled(size_t(std::clamp(*progress.share, 0.0, 1.0) * kWidth), '#');
  fmt::print(stderr, "\r{:.20} [{:.<{}}] {}\033[K", activity_, filled, kWidth, figures);
  bar_shown_ = true;
}

void Console::clear_bar() {
  if (bar_shown_) std::fputs("\r\033[K", stderr);
  bar_shown_ = false;
}

}  // namespace radial::cli
