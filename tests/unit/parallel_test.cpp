#include "host/parallel.hpp"

#include <atomic>
#include <thread>

#include "support.hpp"

namespace rocmprobe {
namespace {

TEST(Parallel, EachNumberIsCalledOnceAtEveryDepth) {
  std::vector<std::atomic<int>> calls(30 * 40);
  in_parallel(
      30, [&calls](std::size_t outer) { in_parallel(40, [&](std::size_t inner) { ++calls[outer * 40 + inner]; }); });
  for (const std::atomic<int>& count : calls) ASSERT_EQ(count, 1);
}

TEST(Parallel, TheFailureOfTheLowestNumberIsThrownEvenIfItComesLast) {
  if (core_count() < 2) GTEST_SKIP() << "there is one core";
  std::atomic<bool> has_failed{false};
  try {
    in_parallel(9, [&has_failed](std::size_t number) {
      while (number == 0 && !has_failed) std::this_thread::yield();
      if (number == 0) std::this_thread::sleep_for(std::chrono::milliseconds(20));
      has_failed = true;
      throw std::runtime_error(std::to_string(number));
    });
    ADD_FAILURE() << "nothing was thrown";
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "0");
  }
}

}  // namespace
}  // namespace rocmprobe
