// Something that the system has opened for us.
#pragma once

#include <cstdint>

namespace rocmprobe {

// It is closed when this goes. Only the code for one system knows what the number means.
class Handle {
 public:
  explicit Handle(std::intptr_t number) : number_(number) {}
  ~Handle();
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  [[nodiscard]] std::intptr_t number() const { return number_; }

 private:
  std::intptr_t number_;
};

}  // namespace rocmprobe
