#include "host/clock.hpp"

#include <unistd.h>

namespace rocmprobe {

// Not std::this_thread::sleep_for: <thread> is slow to compile, and the helper is compiled in other people's
// configures.
void pause_for(double seconds) { usleep(static_cast<useconds_t>(seconds * 1e6)); }

}  // namespace rocmprobe
