#include "host/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "host/machine.hpp"
#include "host/posix/descriptors.hpp"

namespace rocmprobe {
namespace {

int out_descriptor = STDOUT_FILENO;

int descriptor_of(Stream stream) { return stream == Stream::out ? out_descriptor : STDERR_FILENO; }

}  // namespace

void prepare_console() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/", O_RDONLY);  // takes the lowest free number; writes to it fail
  }
}

void keep_output_apart() {
  out_descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

std::error_code print(Stream stream, std::string_view text) { return write_all(descriptor_of(stream), text); }

bool is_terminal(Stream stream) { return isatty(descriptor_of(stream)) == 1; }

bool wants_colour(Stream stream) {
  if (!is_terminal(stream)) return false;
  const Machine machine = this_machine();
  return variable_text(machine, "NO_COLOR").empty() && variable_text(machine, "TERM") != "dumb";
}

}  // namespace rocmprobe
