// The limits that no command line can reach. limits_test.sh tries the others.
#include <radial/error.hpp>
#include <radial/pipeline.hpp>

#include "tests/support/messages.hpp"

namespace radial::test {

TEST_CASE("a launch line of over 1 MiB is refused") {
  const std::string line((1 << 20) + 1, '!');
  CHECK_HOLDS(message_of<UsageError>([&] { Description::parse(line); }), "limit of 1 MiB");
}

TEST_CASE("a row of over 1,048,576 values is refused") {
  auto pipeline = Pipeline::parse("appsrc ! appsink");
  const std::vector<double> row((1 << 20) + 1);
  const Samples samples{.values = row, .channels = row.size()};
  CHECK_HOLDS(message_of<InputError>([&] { pipeline.process(samples); }), "at most 1048576");
}

}  // namespace radial::test
