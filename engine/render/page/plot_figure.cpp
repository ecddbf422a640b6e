#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/render/job_text.hpp"
#include "engine/render/page/markup.hpp"

namespace radial::page {
namespace {

constexpr double kPlotLeft = 62;
constexpr double kPlotRight = 524;
constexpr double kPlotTop = 12;
constexpr double kPlotBottom = 292;

// From values to positions between `start` and `end`, with a margin.
class Scale {
 public:
  Scale(const std::vector<double>& values, double start, double end, bool may_be_logarithmic)
      : start_(start), end_(end) {
    constexpr double kWideRatio = 12;
    constexpr double kMargin = 0.06;
    const auto [least, most] = std::ranges::minmax(values);
    logarithmic_ = may_be_logarithmic && least > 0 && most > kWideRatio * least;
    const double span = warp(most) - warp(least);
    const double margin =
        span > 1e-9 * std::abs(most) ? kMargin * span : std::max(std::abs(most) / 100, 1e-9);
    low_ = warp(least) - margin;
    high_ = warp(most) + margin;
  }

  bool logarithmic() const { return logarithmic_; }
  double operator()(double value) const {
    return start_ + (end_ - start_) * (warp(value) - low_) / (high_ - low_);
  }

  /// At 1, 2 and 5 times a power of ten.
  std::vector<double> ticks() const { return logarithmic_ ? decade_ticks() : even_ticks(); }

 private:
  double warp(double value) const { return logarithmic_ ? std::log10(value) : value; }

  std::vector<double> even_ticks() const {
    const double rough = (high_ - low_) / 7;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    std::vector<double> ticks;
    for (auto count = int64_t(std::ceil(low_ / step)); double(count) * step <= high_; ++count)
      ticks.push_back(double(count) * step);
    return ticks;
  }

  std::vector<double> decade_ticks() const {
    std::vector<double> ticks;
    for (auto decade = int(std::floor(low_)); decade <= high_; ++decade) {
      for (const int factor : {1, 2, 5}) {
        const double tick = factor * std::pow(10, decade);
        if (warp(tick) >= low_ && warp(tick) <= high_ && (factor == 1 || high_ - low_ < 3))
          ticks.push_back(tick);
      }
    }
    return ticks;
  }

  double start_;
  double end_;
  double low_ = 0;
  double high_ = 0;
  bool logarithmic_ = false;
};

std::string tick_text(double value) {
  if (std::abs(value) >= 1e6) return fmt::format("{:g}M", value / 1e6);
  return std::abs(value) >= 1e4 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}", value);
}

class Plot {
 public:
  Plot(const JobReport& report, const std::string& cost)
      : report_(report),
        cost_(cost),
        x_(reach(cost, false), kPlotLeft, kPlotRight, true),
        y_(reach(report.goal.score, true), kPlotBottom, kPlotTop, false) {}

  std::string figure() const {
    const std::vector<size_t> front = report_.front(cost_);
    std::string shapes = grid() + bound() + staircase(front);
    for (size_t index = 0; index < report_.cases.size(); ++index) {
      if (is_plotted(report_.cases[index]) && std::ranges::count(front, index) == 0)
        shapes += point(index, "");
    }
    for (const size_t index : front) shapes += point(index, "front");
    return fmt::format(
        R"(<figure class="plot"><svg viewBox="0 0 540 336" role="img" aria-label="{0} against {1}">)"
        R"({2}<text class="axis" x="{3}" y="330">{1}{4}</text>)"
        R"svg(<text class="axis" transform="translate(12 {5}) rotate(-90)">{0}</text></svg></figure>)svg",
        escaped(report_.goal.score), escaped(cost_), shapes, (kPlotLeft + kPlotRight) / 2,
        x_.logarithmic() ? " (log scale)" : "", (kPlotTop + kPlotBottom) / 2);
  }

 private:
  bool is_plotted(const CaseReport& each) const {
    return each.find(cost_) != nullptr && each.find(report_.goal.score) != nullptr;
  }

  std::vector<double> reach(const std::string& name, bool is_score) const {
    std::vector<double> values;
    if (is_score && report_.goal.bound) values.push_back(*report_.goal.bound);
    for (const CaseReport& each : report_.cases) {
      if (!is_plotted(each)) continue;
      const Measure& measure = *each.find(name);
      const double spread = is_score ? measure.deviation : 0;
      values.insert(values.end(), {measure.mean - spread, measure.mean + spread});
    }
    return values;
  }

  double x_of(size_t index) const { return x_(report_.cases[index].find(cost_)->mean); }
  const Measure& score(size_t index) const {
    return *report_.cases[index].find(report_.goal.score);
  }

  std::string grid() const {
    std::string shapes;
    for (const double tick : x_.ticks()) {
      shapes += fmt::format(
          R"(<path class="grid" d="M{0:.1f} {1}V{2}"/><text class="x" x="{0:.1f}" y="{3}">{4}</text>)",
          x_(tick), kPlotTop, kPlotBottom, kPlotBottom + 16, tick_text(tick));
    }
    for (const double tick : y_.ticks()) {
      shapes += fmt::format(
          R"(<path class="grid" d="M{1} {0:.1f}H{2}"/><text class="y" x="{3}" y="{0:.1f}">{4}</text>)",
          y_(tick), kPlotLeft, kPlotRight, kPlotLeft - 6, tick_text(tick));
    }
    return shapes + fmt::format(R"(<path class="frame" d="M{} {}V{}H{}"/>)", kPlotLeft, kPlotTop,
                                kPlotBottom, kPlotRight);
  }

  std::string bound() const {
    if (!report_.goal.bound) return "";
    return fmt::format(R"(<path class="bound" d="M{} {:.1f}H{}"/>)", kPlotLeft,
                       y_(*report_.goal.bound), kPlotRight);
  }

  // The best score that each budget buys.
  std::string staircase(const std::vector<size_t>& front) const {
    std::string path;
    for (const size_t index : front) {
      path += fmt::format(fmt::runtime(path.empty() ? "M{:.1f} {:.1f}" : "H{:.1f}V{:.1f}"),
                          x_of(index), y_(score(index).mean));
    }
    return fmt::format(R"(<path class="stairs" d="{}H{}"/>)", path, kPlotRight);
  }

  std::string point(size_t index, std::string_view style) const {
    const CaseReport& each = report_.cases[index];
    const auto& [name, mean, deviation] = score(index);
    const bool picked = report_.pick == index;
    return fmt::format(
        R"(<g class="point {0}{1}" data-case="{2}"><title>{3}&#10;{4} {5}&#10;{6} {7}</title>)"
        R"(<path d="M{8:.1f} {10:.1f}V{11:.1f}"/><circle cx="{8:.1f}" cy="{9:.1f}" r="{12}"/></g>)",
        style, picked ? " pick" : "", index, escaped(report_.label(index)),
        escaped(report_.goal.score), measure_text(report_, each, report_.goal.score),
        escaped(cost_), measure_text(report_, each, cost_), x_of(index), y_(mean),
        y_(mean - deviation), y_(mean + deviation), picked ? 7 : 4);
  }

  const JobReport& report_;
  const std::string& cost_;
  Scale x_;
  Scale y_;
};

}  // namespace

std::string plot_figure(const JobReport& report, const std::string& cost) {
  return report.front(cost).empty() ? "" : Plot(report, cost).figure();
}

}  // namespace radial::page
