// scripts/test-threads preloads this. Debian's OpenCV has parts of oneTBB compiled in, where TSan
// cannot see them, so its loops must stay on the caller's thread.
#include <opencv2/core/utility.hpp>

void cv::parallel_for_(const Range& range, const ParallelLoopBody& body, double /*nstripes*/) {
  if (!range.empty()) body(range);
}
