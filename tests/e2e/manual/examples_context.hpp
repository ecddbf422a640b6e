// What the manual's C++ examples take their reader to have.
#pragma once

#include <iostream>
#include <opencv2/core.hpp>
#include <radial/radial.hpp>
#include <thread>
#include <vector>

extern cv::Mat frame;
extern cv::Rect region;
extern std::vector<float> walk, rest;

std::vector<float> read_sensor();
void show(const std::vector<radial::Label>& labels);
