#include <unistd.h>

#include "host/machine.hpp"

namespace rocmprobe {

Machine this_machine() {
  Machine machine;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) machine.environment.emplace_back(*entry);
  return machine;
}

}  // namespace rocmprobe
