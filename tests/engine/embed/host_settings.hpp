#pragma once

#include <clocale>
#include <csignal>
#include <opencv2/core.hpp>
#include <string>
#include <tuple>
#include <vector>

namespace radial::test {

/// What belongs to the whole process, and so is no library's to change.
inline auto host_settings() {
  std::vector<void (*)(int)> handlers;
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE, SIGSEGV, SIGCHLD}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    handlers.push_back(action.sa_handler);
  }
  return std::tuple(std::string(std::setlocale(LC_ALL, nullptr)), cv::getNumThreads(), handlers);
}

}  // namespace radial::test
