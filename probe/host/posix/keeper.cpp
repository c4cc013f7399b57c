#include "host/posix/keeper.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/clock.hpp"
#include "host/files.hpp"
#include "host/posix/children.hpp"
#include "host/process_table.hpp"

namespace rocmprobe {
namespace {

// A program that was started in the background needs time to get to its GPU. It has that while it keeps working, and a
// daemon that goes to sleep has not.
constexpr double longest_start_seconds = 60;
constexpr double asleep_seconds = 0.5;

// The command's wait status. Nothing if the supervisor is killed first.
std::optional<int> wait_for_command(pid_t command, const KeeperOrders& orders) {
  while (getppid() == orders.supervisor) {
    int status = 0;
    const pid_t ended = waitpid(-1, &status, WNOHANG);
    if (ended == command) return status;
    if (ended > 0) continue;
    const int signal = sigwaitinfo(&orders.awaited, nullptr);
    if (signal > 0 && signal != SIGCHLD) kill(command, signal);
  }
  return std::nullopt;
}

// Whoever reads the command's output must not wait for us. Every descriptor that we opened closes on exec.
void let_go_of_inheritance() {
  for (const std::string& name : list_folder({}, "/proc/self/fd").or_absent().value_or(Strings{"0", "1", "2"})) {
    const int descriptor = static_cast<int>(parse_unsigned(name).value_or(0));
    if (fcntl(descriptor, F_GETFD) == 0) close(descriptor);
  }
  [[maybe_unused]] const int result = chdir("/");
}

bool is_working(int process) { return process_status(process).value_or(ProcessStatus{}).is_working; }

void stay_for_leftovers(const KeeperOrders& orders, const KeptResource& resource) {
  Clock::time_point started_by = seconds_from_now(longest_start_seconds);
  Clock::time_point free_at = seconds_from_now(asleep_seconds);
  while (reap_children()) {
    // Its last word may be SIGTERM, so this is read before we look for that.
    const bool is_alone = getppid() != orders.supervisor;
    const std::vector<int> leftovers = our_descendants();
    const bool is_used = any_of(leftovers, resource.is_used_by);
    if (is_used) started_by = seconds_from_now(longest_start_seconds);
    if (is_used || (Clock::now() < started_by && any_of(leftovers, is_working)))
      free_at = seconds_from_now(asleep_seconds);
    const bool is_over = is_alone && Clock::now() >= free_at;
    if (next_signal(orders.awaited, is_used ? 0.25 : 0.05) == SIGTERM) return end_descendants(seconds_to_end);
    if (is_over) return;
  }
}

void send_report(const KeeperOrders& orders, const KeeperReport& report) {
  if (write(orders.report_pipe, &report, sizeof report) > 0) kill(orders.supervisor, SIGCHLD);
}

void keep(const KeeperOrders& orders, const KeptResource& resource) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGCHLD);
  resource.share();
  if (getppid() != orders.supervisor) return;
  const Forked command = fork_child(orders.become_command);
  if (command.error) return send_report(orders, {command.error.value()});
  // The command keeps the terminal and the process group. What is sent to those, SIGKILL too, does not reach us.
  setsid();
  let_go_of_inheritance();

  const std::optional<int> status = wait_for_command(command.pid, orders);
  if (!status) {
    kill(command.pid, SIGKILL);
    return end_descendants(0);
  }
  send_report(orders, {0, *status, reap_children()});
  // The same signal may have killed the supervisor, so its word is not waited for.
  if (WIFSIGNALED(*status)) return end_descendants(seconds_to_end);
  stay_for_leftovers(orders, resource);
}

}  // namespace

void be_keeper(const KeeperOrders& orders, const KeptResource& resource) {
  try {
    keep(orders, resource);
  } catch (...) {
    send_report(orders, {ENOLCK});
  }
  _exit(0);
}

int next_signal(const sigset_t& awaited, double seconds) {
  const auto whole = static_cast<time_t>(seconds);
  const timespec limit{whole, static_cast<long>((seconds - static_cast<double>(whole)) * 1e9)};
  return std::max(sigtimedwait(&awaited, nullptr, &limit), 0);
}

}  // namespace rocmprobe
