#include "host/cleanup.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "core/finding.hpp"
#include "host/clock.hpp"
#include "host/error.hpp"
#include "host/files.hpp"
#include "host/path.hpp"
#include "host/process_table.hpp"

namespace rocmprobe {
namespace {

constexpr int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
volatile std::sig_atomic_t pending_signal = 0;
int deferrals = 0;

void remember_signal(int signal) { pending_signal = signal; }

// A signal that our caller ignores, as under nohup, stays ignored.
void handle_stop_signals(void (*handler)(int)) {
  for (const int signal : stop_signals) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

std::vector<pid_t> our_children() {
  siginfo_t any{};
  if (waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) return {};
  std::vector<pid_t> children;
  for (const std::string& name : list_folder({}, "/proc").names) {
    const auto pid = parse_unsigned(name);
    const auto status = pid ? process_status(static_cast<int>(*pid)) : std::nullopt;
    if (pid && status && status->parent == getpid()) children.push_back(static_cast<pid_t>(*pid));
  }
  return children;
}

[[noreturn]] void refuse_temp(const std::string& path) {
  refuse(undecided(Code::system_error, "cannot write in the temporary folder: " + last_error().message(),
                   "free some space there, or set TMPDIR to a folder that you can write in", path));
}

}  // namespace

DeferredSignals::DeferredSignals() {
  if (deferrals++ == 0) handle_stop_signals(remember_signal);
}

DeferredSignals::~DeferredSignals() {
  if (--deferrals > 0) return;
  handle_stop_signals(SIG_DFL);
  if (pending_signal != 0) std::raise(pending_signal);
}

bool interrupted() { return pending_signal != 0; }

ChildReaper::ChildReaper() : inherited_(our_children()) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_DFL);  // if our caller ignored it, there would be no exit status to collect
}

ChildReaper::~ChildReaper() {
  // A process stuck in a driver cannot be killed, so the wait is bounded.
  constexpr int most_rounds = 100;
  bool found = true;
  for (int round = 0; found && round < most_rounds; ++round) {
    found = false;
    for (const pid_t child : our_children()) {
      if (std::find(inherited_.begin(), inherited_.end(), child) != inherited_.end()) continue;
      found = true;
      kill(child, SIGKILL);
      waitpid(child, nullptr, WNOHANG);
    }
    if (found) pause_for(0.002);
  }
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

std::string temporary_folder() {
  const std::string folder = variable_text(this_machine(), "TMPDIR");
  return folder.empty() ? "/tmp" : absolute_path({}, folder);
}

TempFolder::TempFolder() : path_(join_path(temporary_folder(), "rocmprobe-XXXXXX")) {
  if (mkdtemp(path_.data()) == nullptr) refuse_temp(parent_path(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, const std::string& text) const {
  std::string path = join_path(path_, name);
  std::FILE* file = std::fopen(path.c_str(), "wbe");
  if (file == nullptr) refuse_temp(path);
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) != 0 || !written) refuse_temp(path);
  return path;
}

}  // namespace rocmprobe
