#include "host/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>

#include "host/error.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

void prepare_console() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/", O_RDONLY);  // takes the lowest free number; writes to it fail
  }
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

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) == 1; }

bool wants_colour(Stream stream) {
  if (!is_terminal(stream)) return false;
  const Machine machine = this_machine();
  return variable_text(machine, "NO_COLOR").empty() && variable_text(machine, "TERM") != "dumb";
}

}  // namespace rocmprobe
