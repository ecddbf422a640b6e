// A learner small enough to check by eye: it subtracts each column's mean.
#include <radial/plugin.hpp>

class Centre : public radial::Learner {
  radial::Input<radial::Reals> in_{this, "in", "Rows"};
  radial::Input<radial::Reals> hint_{this, "hint", "Ignored", radial::Need::teacher};
  radial::Output<radial::Reals> out_{this, "out", "The rows less their means"};
  radial::Param<double> share_{this, "share", 1, "How much of the mean to subtract"};
  radial::Param<double> offset_{
      this, "offset", 0, "Added afterwards", {.role = radial::Role::adjustable}};
  radial::Param<int> lanes_{this, "lanes", 1, "Changes nothing", {.role = radial::Role::runtime}};
  std::vector<double> sums_;
  double rows_ = 0;

  void prepare() override { require_fitted(); }
  bool teachable() const override { return true; }

  void observe(radial::Step& step) override {
    const radial::Reals& rows = step.read(in_);
    sums_.resize(rows.width);
    for (size_t i = 0; i < rows.values.size(); ++i) sums_[i % rows.width] += rows.values[i];
    rows_ += double(rows.rows());
  }
  void fit(const radial::Progress& progress) override { progress(1); }

  void save(radial::Record& record) const override {
    record.put_numbers("sums", sums_);
    record.put_number("rows", rows_);
  }
  void load(const radial::Record& record) override {
    sums_ = record.numbers<double>("sums");
    rows_ = record.number<int>("rows", {.min = 1});
  }

  void process(radial::Step& step) override {
    radial::Reals& rows = step.write(out_) = step.read(in_);
    for (size_t i = 0; i < rows.values.size(); ++i)
      rows.values[i] += *offset_ - *share_ * sums_[i % rows.width] / rows_;
  }
};

RADIAL_NODE(Centre, "centre", "Subtracts the mean");
