// What must not outlive us: child processes and the temporary folder, on a normal exit and on a signal alike.
#pragma once

#include <string>
#include <vector>

namespace rocmprobe {

// While one of these lives, SIGINT, SIGTERM, SIGHUP and SIGQUIT are put off: they take effect when the last one
// goes, so that destructors have run by then.
class DeferredSignals {
 public:
  DeferredSignals();
  ~DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
};
// Whether such a signal is waiting. Work should then be abandoned.
bool interrupted();

// Kills and reaps, when it goes, every process started in its lifetime, even one that left its process group.
class ChildReaper {
 public:
  ChildReaper();
  ~ChildReaper();
  ChildReaper(const ChildReaper&) = delete;
  ChildReaper& operator=(const ChildReaper&) = delete;

 private:
  DeferredSignals signals_;
  std::vector<int> inherited_;  // the children from the shell that became us, as in `rocmprobe > >(tee log)`
};

// TMPDIR, or else /tmp.
std::string temporary_folder();

// A private folder under TMPDIR, removed with all that is in it.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  // Returns the new file's path.
  [[nodiscard]] std::string write(const std::string& name, const std::string& text) const;

 private:
  DeferredSignals signals_;
  std::string path_;
};

}  // namespace rocmprobe
