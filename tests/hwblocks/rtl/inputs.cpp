#include "tests/hwblocks/rtl/inputs.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <string>

namespace radial::rtl {

std::vector<LabelledRow> read_rows(const std::filesystem::path& table, size_t count) {
  std::ifstream file(table);
  file.exceptions(std::ios::failbit);
  std::string line;
  std::getline(file, line);
  cv::Mat1d values(int(count), int(std::ranges::count(line, ',')));
  std::vector<LabelledRow> rows(count);
  std::map<std::string, uint16_t> labels;
  for (int r = 0; r < values.rows; ++r) {
    for (char comma = 0; double& value : values.row(r)) file >> value >> comma;
    std::getline(file, line);
    rows[r].label = labels.emplace(line, labels.size()).first->second;
  }
  for (int c = 0; c < values.cols; ++c) {
    cv::Mat1b column;
    cv::normalize(values.col(c), column, 0, 255, cv::NORM_MINMAX, CV_8U);
    for (int r = 0; r < values.rows; ++r) rows[r].bytes.push_back(column(r));
  }
  return rows;
}

std::vector<PhotoWindow> read_windows(const std::filesystem::path& photo, size_t count) {
  const cv::Mat1b grey = cv::imread(photo, cv::IMREAD_GRAYSCALE);
  cv::Mat1b edges;
  cv::Canny(grey, edges, 100, 200);
  const cv::Mat1b inner = edges(cv::Rect(1, 1, edges.cols - 2, edges.rows - 2));
  std::array<std::vector<cv::Point>, 2> corners;  // of the windows off an edge, and on one
  cv::findNonZero(inner == 0, corners[0]);
  cv::findNonZero(inner, corners[1]);

  cv::RNG random(1);
  std::vector<PhotoWindow> windows(count);
  for (size_t i = 0; i < count; ++i) {
    const std::vector<cv::Point>& choices = corners[i % 2];
    const cv::Mat1b window = grey(cv::Rect(choices[random(choices.size())], cv::Size(3, 3)));
    std::copy(window.begin(), window.end(), windows[i].pixels.begin());
    windows[i].edge = i % 2 == 1;
  }
  return windows;
}

}  // namespace radial::rtl
