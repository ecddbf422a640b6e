// Most changes to a model's bytes only break its syntax. So half of the mutations put another
// number in a number's place, mostly one at the end of a type.
#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  static constexpr std::array kNumbers{
      "0",       "1",        "2",          "-1",          "16",         "31",     "40",
      "127",     "-128",     "255",        "256",         "32767",      "-32768", "65535",
      "4194304", "-4194304", "2147483647", "-2147483648", "4294967295", "1e-300", "2e-38",
      "3e38",    "1e12",     "1e300",      "-1e300",      "",           "1 1"};
  std::minstd_rand random(seed);
  std::string text(data, data + size);
  const size_t digit = text.find_first_of("0123456789", random() % (size + 1));
  if (random() % 2 == 0 || digit == std::string::npos)
    return LLVMFuzzerMutate(data, size, max_size);

  constexpr const char* kInNumber = "0123456789-.";
  const size_t start = text.find_last_not_of(kInNumber, digit) + 1;
  text.replace(start, text.find_first_not_of(kInNumber, digit) - start,
               kNumbers[random() % kNumbers.size()]);
  return size_t(std::copy_n(text.begin(), std::min(text.size(), max_size), data) - data);
}
