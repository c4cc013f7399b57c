#include "host/posix/descriptors.hpp"

#include <poll.h>
#include <unistd.h>

namespace rocmprobe {

Handle::~Handle() {
  if (number_ >= 0) close(descriptor_of(*this));
}

std::error_code write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd writable{descriptor, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return last_error();
    }
  }
  return {};
}

}  // namespace rocmprobe
