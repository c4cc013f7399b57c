#include "host/supervise.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "host/clock.hpp"
#include "host/posix/children.hpp"
#include "host/posix/descriptors.hpp"
#include "host/posix/keeper.hpp"
#include "host/process.hpp"
#include "host/process_table.hpp"

namespace rocmprobe {
namespace {

sigset_t signal_set(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

// One that our caller ignores, as under nohup, asks for nothing.
bool asks_to_stop(int signal) {
  struct sigaction action {};
  sigaction(signal, nullptr, &action);
  return action.sa_handler != SIG_IGN && has_item({SIGHUP, SIGINT, SIGQUIT, SIGTERM}, signal);
}

struct Supervision {
  std::optional<KeeperReport> report;  // none if the keeper was killed
  std::optional<int> keeper_status;    // once it has ended
  bool was_told_to_stop = false;
  bool was_interrupted = false;  // from the keyboard
};

Supervision pass_on_signals_until_end(pid_t keeper, int report_pipe, const sigset_t& awaited) {
  Supervision seen;
  for (;;) {
    if (int status = 0; waitpid(keeper, &status, WNOHANG) == keeper) seen.keeper_status = status;
    if (KeeperReport report; read(report_pipe, &report, sizeof report) > 0) seen.report = report;
    // The signal that has ended the command may still be waiting for us.
    const bool is_over = seen.report || seen.keeper_status;
    const timespec no_wait{};
    siginfo_t sent{};
    const int signal = sigtimedwait(&awaited, &sent, is_over ? &no_wait : nullptr);
    if (signal < 0 && is_over) return seen;
    if (signal < 0 || signal == SIGCHLD) continue;
    // The terminal has sent these to the command too.
    const bool is_from_keyboard = sent.si_code == SI_KERNEL && (signal == SIGINT || signal == SIGQUIT);
    (is_from_keyboard ? seen.was_interrupted : seen.was_told_to_stop) |= asks_to_stop(signal);
    if (!is_from_keyboard && !is_over) kill(keeper, signal);
  }
}

// An interactive program may take Ctrl-C in its stride, and end well much later.
bool was_ended_by_signal(const Supervision& seen, int status) {
  return WIFSIGNALED(status) || seen.was_told_to_stop || (seen.was_interrupted && status != 0);
}

// A process that is stuck in a driver cannot be killed. The keeper then waits for it without us.
void wait_for_keeper(pid_t keeper) {
  const Clock::time_point deadline = seconds_from_now(2 * seconds_to_end);
  while (waitpid(keeper, nullptr, WNOHANG) == 0 && Clock::now() < deadline) next_signal(signal_set({SIGCHLD}), 0.1);
}

[[noreturn]] void die_of(int signal) {
  prctl(PR_SET_DUMPABLE, 0);  // our core dump would replace the child's
  std::signal(signal, SIG_DFL);
  const sigset_t fatal = signal_set({signal});
  sigprocmask(SIG_UNBLOCK, &fatal, nullptr);
  std::raise(signal);
  _exit(128 + signal);  // a container's first process is not ended by its own signal
}

[[noreturn]] void end_as(int status) {
  if (WIFEXITED(status)) _exit(WEXITSTATUS(status));
  die_of(WTERMSIG(status));
}

std::error_code supervise(KeeperOrders orders, const KeptResource& resource) {
  int ends[2] = {-1, -1};
  if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) return last_error();
  const Handle reading(ends[0]);
  const Handle writing(ends[1]);
  orders.report_pipe = ends[1];
  // Those of the shell that became us, as in `rocmprobe lease … > >(tee log)`.
  const std::vector<int> inherited = our_descendants();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const Forked keeper = fork_copy([&] { be_keeper(orders, resource); });
  if (keeper.error) return keeper.error;

  const Supervision seen = pass_on_signals_until_end(keeper.pid, ends[0], orders.awaited);
  if (!seen.report) {
    end_descendants(0, inherited);
    end_as(seen.keeper_status.value_or(SIGKILL));
  }
  const auto [start_error, status, has_leftovers] = *seen.report;
  const bool ends_all = has_leftovers && was_ended_by_signal(seen, status);
  if (ends_all && !seen.keeper_status) kill(keeper.pid, SIGTERM);
  if (ends_all || !has_leftovers) wait_for_keeper(keeper.pid);
  if (start_error != 0) return {start_error, std::generic_category()};
  end_as(status);
}

}  // namespace

std::error_code end_with_process(const Strings& command, const Strings& variables, const KeptResource& resource) {
  const sigset_t awaited = signal_set({SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2});
  sigset_t blocked_before;
  std::signal(SIGCHLD, SIG_DFL);  // if our caller ignored it, there would be no exit status to collect
  sigprocmask(SIG_BLOCK, &awaited, &blocked_before);
  const auto become_command = [&] {
    sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
    return replace_process(command, variables);
  };
  const std::error_code error = supervise({getpid(), -1, awaited, become_command}, resource);
  sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
  return error;
}

void end_by_signal() { die_of(SIGTERM); }

}  // namespace rocmprobe
