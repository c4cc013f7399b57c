#include "host/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "core/limits.hpp"
#include "host/clock.hpp"
#include "host/console.hpp"
#include "host/path.hpp"
#include "host/posix/children.hpp"
#include "host/posix/descriptors.hpp"
#include "host/process_table.hpp"

namespace rocmprobe {
namespace {

struct Child {
  pid_t pid = -1;
  int out = -1;
  int err = -1;
  Clock::time_point deadline;
  Outcome* outcome = nullptr;
  Clock::duration excused{};  // the wait for a processor that does not count
};

void close_if_open(int& descriptor) {
  if (descriptor >= 0) close(descriptor);
  descriptor = -1;
}

// The words that start this program as it was started.
Strings own_command() {
  const std::string program = own_program_path();
  // In `ld.so --library-path DIR rocmprobe`, the kernel's program is the loader.
  if (getauxval(AT_BASE) == 0 && !program.empty()) {
    Strings command = process_command(getpid());
    std::size_t own = 1;
    // Its other options take a value.
    while (own < command.size() && starts_with(command[own], "--")) own += command[own] == "--inhibit-cache" ? 1U : 2U;
    command.resize(own + 1);
    command[0] = program;
    return command;
  }
  // The file may have no name, or an upgrade may have replaced it.
  if (!program.empty()) return {access(program.c_str(), X_OK) == 0 ? program : "/proc/self/exe"};
  const char* executed = reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
  return {join_path(executed[0] == '/' ? "" : ".", executed)};
}

std::error_code become_child(const Job& job, const Strings& command, int out, int err) {
  setpgid(0, 0);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(out, STDOUT_FILENO);
  dup2(err, STDERR_FILENO);
  for (const std::string& name : job.without_variables) unsetenv(name.c_str());
  if (job.folder != "/") setenv("TMPDIR", job.folder.c_str(), 1);
  // Our own path and LD_PRELOAD may be relative.
  if (!job.is_own_program && chdir(job.folder.c_str()) != 0) return last_error();
  return replace_process(command, job.variables);
}

// Without a pid, the job did not start, and its outcome says why.
Child start_child(const Job& job, double timeout_seconds, Outcome& outcome) {
  Strings command = job.is_own_program ? own_command() : Strings{};
  append(command, job.command);
  int out[2] = {-1, -1};
  int err[2] = {-1, -1};
  const bool piped = pipe2(out, O_CLOEXEC) == 0 && pipe2(err, O_CLOEXEC) == 0;
  const Forked child =
      piped ? fork_child([&] { return become_child(job, command, out[1], err[1]); }) : Forked{-1, last_error()};
  for (int* write_end : {&out[1], &err[1]}) close_if_open(*write_end);
  if (child.error) {
    for (int* read_end : {&out[0], &err[0]}) close_if_open(*read_end);
    outcome.failure = "could not be started: " + child.error.message();
    return {};
  }
  fcntl(out[0], F_SETFL, O_NONBLOCK);
  fcntl(err[0], F_SETFL, O_NONBLOCK);
  return {child.pid, out[0], err[0], seconds_from_now(timeout_seconds), &outcome};
}

// Takes what is waiting in the pipe, and stops once `text` is over the cap.
std::error_code drain_pipe(int& descriptor, std::string& text) {
  char block[65536];
  while (descriptor >= 0 && text.size() <= limits::tool_output_bytes) {
    const ssize_t count = read(descriptor, block, sizeof block);
    if (count < 0) return errno == EAGAIN || errno == EINTR ? std::error_code() : last_error();
    if (count == 0) close_if_open(descriptor);
    text.append(block, static_cast<std::size_t>(count));
  }
  return {};
}

void record_ending(Outcome& outcome, Ending ending, int status, const std::string& failure) {
  outcome.ending = ending;
  outcome.status = status;
  outcome.failure = failure;
}

// Collects output, and returns whether the child is done with. Its pipes may stay open in a descendant.
bool poll_child(Child& child, double timeout_seconds) {
  Outcome& outcome = *child.outcome;
  siginfo_t ended{};
  waitid(P_PID, static_cast<id_t>(child.pid), &ended, WEXITED | WNOHANG | WNOWAIT);
  std::error_code error = drain_pipe(child.out, outcome.out);
  if (!error) error = drain_pipe(child.err, outcome.err);
  if (error) {
    record_ending(outcome, Ending::output_lost, 0, "gave output that cannot be read: " + error.message());
  } else if (outcome.out.size() + outcome.err.size() > limits::tool_output_bytes) {
    record_ending(outcome, Ending::flooded, 0, "printed more than the limit of 64 MiB");
    outcome.out.resize(std::min(outcome.out.size(), limits::mebibyte));
    outcome.err.resize(std::min(outcome.err.size(), limits::mebibyte));
  } else if (ended.si_pid != 0 && ended.si_code == CLD_EXITED) {
    const int status = ended.si_status;
    record_ending(outcome, Ending::exited, status, status == 0 ? "" : "exited with status " + std::to_string(status));
  } else if (ended.si_pid != 0) {
    record_ending(outcome, Ending::crashed, ended.si_status,
                  std::string("crashed (") + strsignal(ended.si_status) + ")");
  } else if (Clock::now() >= child.deadline + child.excused || interrupted()) {
    record_ending(outcome, Ending::timed_out, 0, "gave no answer in " + in_seconds(timeout_seconds));
  } else {
    return false;
  }
  kill(-child.pid, SIGKILL);
  waitpid(child.pid, nullptr, WNOHANG);
  close_if_open(child.out);
  close_if_open(child.err);
  return true;
}

void wait_for_output(const std::vector<Child>& running) {
  std::vector<pollfd> pipes;
  int milliseconds = 20;
  for (const Child& child : running) {
    pipes.push_back({child.out, POLLIN, 0});
    pipes.push_back({child.err, POLLIN, 0});
    if (child.out < 0 && child.err < 0) milliseconds = 1;  // it is about to exit
  }
  poll(pipes.data(), pipes.size(), milliseconds);
}

// One that has computed for longer than any start takes is taken to spin, and has no excuse.
void excuse_wait_for_processor(Child& child, std::string_view ready_text) {
  constexpr std::chrono::seconds longest_start{3};
  if (ready_text.empty() || contains(child.outcome->out, ready_text)) return;
  if (const auto times = processor_times(child.pid); times)
    child.excused = times->running < longest_start ? times->waiting : Clock::duration{};
}

std::vector<Outcome> run_children(const std::vector<Job>& jobs, double timeout_seconds, std::size_t most_at_once,
                                  std::string_view ready_text) {
  const ChildReaper reaper;
  std::vector<Outcome> outcomes(jobs.size());
  std::vector<Child> running;
  for (std::size_t next = 0; (next < jobs.size() && !interrupted()) || !running.empty();) {
    if (next < jobs.size() && !interrupted() && running.size() < most_at_once) {
      const Child child = start_child(jobs[next], timeout_seconds, outcomes[next]);
      if (child.pid > 0) running.push_back(child);
      ++next;
      continue;
    }
    wait_for_output(running);
    for (auto child = running.begin(); child != running.end();) {
      excuse_wait_for_processor(*child, ready_text);
      child = poll_child(*child, timeout_seconds) ? running.erase(child) : child + 1;
    }
  }
  return outcomes;
}

}  // namespace

std::size_t usable_processors() {
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? static_cast<std::size_t>(CPU_COUNT(&set)) : 1;
}

std::vector<Outcome> run_jobs(const std::vector<Job>& jobs, double timeout_seconds) {
  return run_children(jobs, timeout_seconds, usable_processors(), {});
}

std::vector<Outcome> run_all_at_once(const std::vector<Job>& jobs, double timeout_seconds,
                                     std::string_view ready_text) {
  return run_children(jobs, timeout_seconds, jobs.size(), ready_text);
}

std::string own_program_path() {
  char path[PATH_MAX];
  return {path, static_cast<std::size_t>(std::max<ssize_t>(readlink("/proc/self/exe", path, sizeof path), 0))};
}

void begin_own_job_here() {
  keep_output_apart();
  // Where core_pattern is a pipe, the kernel ignores the limit on core files. An exec would undo this.
  prctl(PR_SET_DUMPABLE, 0);
}

void begin_own_job() {
  begin_own_job_here();
  if (chdir("/") != 0) std::_Exit(1);
}

std::error_code replace_process(const Strings& command, const Strings& variables) {
  if (command.empty()) return std::make_error_code(std::errc::invalid_argument);
  for (const std::string& entry : variables) {
    const auto equals = entry.find('=');
    setenv(entry.substr(0, equals).c_str(), entry.substr(equals + 1).c_str(), 1);
  }
  std::vector<char*> arguments;
  for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  // execvp would also hand a file that it cannot run to a shell.
  (contains(command[0], "/") ? execv : execvp)(arguments[0], arguments.data());
  return last_error();
}

}  // namespace rocmprobe
