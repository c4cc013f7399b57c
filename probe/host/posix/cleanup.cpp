#include "host/cleanup.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "core/finding.hpp"
#include "host/files.hpp"
#include "host/path.hpp"
#include "host/posix/descriptors.hpp"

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

[[noreturn]] void refuse_temp(const std::string& path, std::error_code error) {
  refuse(undecided(Code::system_error, "cannot write in the temporary folder: " + error.message(),
                   "free some space there, or set TMPDIR to a folder that you can write in", path));
}

}  // namespace

DeferredInterrupts::DeferredInterrupts() {
  if (deferrals++ == 0) handle_stop_signals(remember_signal);
}

DeferredInterrupts::~DeferredInterrupts() {
  if (--deferrals > 0) return;
  handle_stop_signals(SIG_DFL);
  if (pending_signal != 0) std::raise(pending_signal);
}

bool interrupted() { return pending_signal != 0; }

std::string temporary_folder() {
  const std::string folder = variable_text(this_machine(), "TMPDIR");
  return folder.empty() ? "/tmp" : absolute_path({}, folder);
}

TempFolder::TempFolder() : TempFolder(temporary_folder()) {
  if (error_) refuse_temp(parent_path(path_), error_);
}

TempFolder::TempFolder(const std::string& parent) : path_(join_path(parent, "rocmprobe-XXXXXX")) {
  if (mkdtemp(path_.data()) == nullptr) error_ = last_error();
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  if (!error_) std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, const std::string& text) const {
  std::string path = join_path(path_, name);
  if (const std::error_code error = write_file(path, text)) refuse_temp(path, error);
  return path;
}

}  // namespace rocmprobe
