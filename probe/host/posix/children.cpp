#include "host/posix/children.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "host/clock.hpp"
#include "host/files.hpp"
#include "host/posix/descriptors.hpp"
#include "host/process_table.hpp"

namespace rocmprobe {
namespace {

std::vector<pid_t> our_children() {
  siginfo_t any{};
  if (waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) return {};
  std::vector<pid_t> children;
  for (const std::string& name : list_folder({}, "/proc").or_absent().value_or(Strings{})) {
    const auto pid = parse_unsigned(name);
    const auto status = pid ? process_status(static_cast<int>(*pid)) : std::nullopt;
    if (pid && status && status->parent == getpid()) children.push_back(static_cast<pid_t>(*pid));
  }
  return children;
}

}  // namespace

Forked fork_child(const std::function<std::error_code()>& become) {
  int exec_error[2] = {-1, -1};
  if (pipe2(exec_error, O_CLOEXEC) != 0) return {-1, last_error()};
  const pid_t parent = getpid();
  const pid_t child = fork();
  int error = errno;
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    error = become().value();
    _exit(write(exec_error[1], &error, sizeof error) < 0 ? 126 : 127);
  }
  close(exec_error[1]);
  const bool started = child > 0 && read(exec_error[0], &error, sizeof error) <= 0;
  close(exec_error[0]);
  if (started) return {child, {}};
  if (child > 0) waitpid(child, nullptr, 0);
  return {-1, {error, std::generic_category()}};
}

Forked fork_copy(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child != 0) return {child, child < 0 ? last_error() : std::error_code()};
  work();
  _exit(0);
}

bool reap_children() {
  pid_t ended = 0;
  while ((ended = waitpid(-1, nullptr, WNOHANG)) > 0) continue;
  return ended == 0;
}

void end_descendants(double grace_seconds, const std::vector<int>& spared) {
  const Clock::time_point kill_at = seconds_from_now(grace_seconds);
  if (grace_seconds > 0) {
    // Only once, so that what a process starts in order to clean up can run.
    for (const int process : our_descendants(spared)) {
      kill(process, SIGTERM);
      kill(process, SIGCONT);
    }
  }
  for (double pause = 0.001; reap_children(); pause = std::min(2 * pause, 0.1)) {
    const std::vector<int> left = Clock::now() >= kill_at ? our_descendants(spared) : std::vector<int>{};
    for (const int process : left) kill(process, SIGKILL);
    if (!spared.empty() && our_descendants(spared).empty()) return;
    pause_for(pause);
  }
}

ChildReaper::ChildReaper() : inherited_(our_children()) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_DFL);  // if our caller ignored it, there would be no exit status to collect
}

ChildReaper::~ChildReaper() {
  // A process stuck in a driver cannot be killed, so the wait is bounded. One that has used a GPU is slow to go.
  const Clock::time_point give_up_at = seconds_from_now(2);
  for (bool found = true; found && Clock::now() < give_up_at;) {
    found = false;
    for (const pid_t child : our_children()) {
      if (has_item(inherited_, child)) continue;
      found = true;
      kill(child, SIGKILL);
      waitpid(child, nullptr, WNOHANG);
    }
    if (found) pause_for(0.002);
  }
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

}  // namespace rocmprobe
