#include "plugins/rce/training/news.hpp"

#include <algorithm>
#include <cmath>

#include "plugins/rce/classifier.hpp"
#include "plugins/rce/training/trial.hpp"

namespace radial::rce {

News news_in(const Examples& lesson, const Model& model) {
  const Network& network = model.network;
  std::vector<Rows> neurons_of = rows_by_class(network.labels);
  neurons_of.resize(lesson.classes);
  const size_t ranks = std::min<size_t>(2, count_classes(network.labels));
  const Answers answers = Classifier(model).classify(lesson.codes, ranks);

  News news;
  Rows wrong;
  double errors = 0;
  double expected = 0;
  for (uint32_t r = 0; r < lesson.size(); ++r) {
    const Answer& answer = answers.best[r];
    const bool new_class = neurons_of[lesson.labels[r]].empty();
    const bool error = answer.label != lesson.labels[r];
    if (new_class || answer.verdict == Verdict::unknown) {
      news.rows.push_back(r);
    } else if (error) {
      wrong.push_back(r);
    }
    news.new_class |= new_class;
    if (new_class) continue;
    errors += error;
    const Ranked& rival = answers.ranked[(r + 1) * ranks - 1];
    if (ranks > 1) expected += chance_of_error(network, rival.distance - answer.distance);
  }
  // Two standard deviations, and room for a margin that is a little too narrow.
  news.changed = errors > 1.3 * expected + 2 * std::sqrt(expected);
  const bool corrections = 2 * wrong.size() > lesson.size();
  if (news.changed || corrections) news.rows.insert(news.rows.end(), wrong.begin(), wrong.end());
  return news;
}

}  // namespace radial::rce
