#include "host/supervise.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "host/posix/children.hpp"
#include "host/process.hpp"

namespace rocmprobe {
namespace {

sigset_t signal_set(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

// Returns its wait status.
int pass_on_signals_until_end(pid_t child, const sigset_t& awaited) {
  int status = 0;
  while (waitpid(child, &status, WNOHANG) != child) {
    siginfo_t sent{};
    const int signal = sigwaitinfo(&awaited, &sent);
    // The terminal has sent these to the child too.
    const bool is_from_keyboard = sent.si_code == SI_KERNEL && (signal == SIGINT || signal == SIGQUIT);
    if (signal > 0 && signal != SIGCHLD && !is_from_keyboard) kill(child, signal);
  }
  return status;
}

[[noreturn]] void die_of(int signal) {
  prctl(PR_SET_DUMPABLE, 0);  // our core dump would replace the child's
  std::signal(signal, SIG_DFL);
  const sigset_t fatal = signal_set({signal});
  sigprocmask(SIG_UNBLOCK, &fatal, nullptr);
  std::raise(signal);
  _exit(128 + signal);  // a container's first process is not ended by its own signal
}

}  // namespace

std::error_code end_with_process(const Strings& command, const Strings& variables) {
  const sigset_t awaited = signal_set({SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2});
  sigset_t blocked_before;
  std::signal(SIGCHLD, SIG_DFL);  // if our caller ignored it, there would be no exit status to collect
  sigprocmask(SIG_BLOCK, &awaited, &blocked_before);

  const Forked child = fork_child([&] {
    sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
    return replace_process(command, variables);
  });
  if (child.error) {
    sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
    return child.error;
  }
  const int status = pass_on_signals_until_end(child.pid, awaited);
  if (WIFEXITED(status)) _exit(WEXITSTATUS(status));
  die_of(WTERMSIG(status));
}

void end_by_signal() { die_of(SIGTERM); }

}  // namespace rocmprobe
