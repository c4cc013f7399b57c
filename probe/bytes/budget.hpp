// The limit on how much an input may unpack to.
#pragma once

#include <atomic>
#include <cstdint>

#include "core/limits.hpp"

namespace rocmprobe {

// Not an Unreadable, so that it ends the reading of all that the budget covers, and not only of one member.
struct OverBudget {};

class UnpackBudget {
 public:
  // For an input of `size` bytes. What it spends also counts for `outer`, the budget of its folder.
  explicit UnpackBudget(std::uint64_t size, UnpackBudget* outer = nullptr)
      : limit_(size * limits::unpack_ratio + limits::unpack_allowance), outer_(outer) {}

  // From any thread.
  void spend(std::uint64_t bytes) {
    if ((spent_ += bytes > limit_ ? limit_ + 1 : bytes) > limit_) throw OverBudget{};
    if (outer_ != nullptr) outer_->spend(bytes);
  }
  [[nodiscard]] bool is_spent() const { return spent_ > limit_; }

 private:
  std::uint64_t limit_;
  UnpackBudget* outer_;
  std::atomic<std::uint64_t> spent_{0};
};

}  // namespace rocmprobe
