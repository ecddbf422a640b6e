#pragma once

#include <radial/report.hpp>

#include "plugins/rbfnn/hardware/chip_detector.hpp"
#include "plugins/rbfnn/hardware/chip_rules.hpp"
#include "plugins/rbfnn/train/trainer.hpp"

namespace radial::rbfnn {

void report_model(const rbfnn_model& model, Report& report);
void report_training(const Trained& trained, Report& report);
void report_chip(const ChipUsage& usage, double clock_hz, Report& report);
void report_chip_learning(const ChipRules::Cycles& cycles, const rbfnn_network& network,
                          double clock_hz, Report& report);

}  // namespace radial::rbfnn
