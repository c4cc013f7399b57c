#include "host/fork.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "host/error.hpp"

namespace rocmprobe {

Forked fork_child(const std::function<std::error_code(int starting)>& become) {
  int exec_error[2] = {-1, -1};
  if (pipe2(exec_error, O_CLOEXEC) != 0) return {-1, last_error()};
  const pid_t parent = getpid();
  const pid_t child = fork();
  int error = errno;
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    error = become(exec_error[1]).value();
    _exit(write(exec_error[1], &error, sizeof error) < 0 ? 126 : 127);
  }
  close(exec_error[1]);
  const bool started = child > 0 && read(exec_error[0], &error, sizeof error) <= 0;
  close(exec_error[0]);
  if (started) return {child, {}};
  if (child > 0) waitpid(child, nullptr, 0);
  return {-1, {error, std::generic_category()}};
}

}  // namespace rocmprobe
