// What must not outlive us, on a normal exit and on an interrupt alike.
#pragma once

#include <string>

namespace rocmprobe {

// While one of these lives, Ctrl-C and other requests to stop are put off: they take effect when the last one goes, so
// that destructors have run by then.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  ~DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
};
// Whether such a request is waiting. Work should then be abandoned.
bool interrupted();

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
  DeferredInterrupts interrupts_;
  std::string path_;
};

}  // namespace rocmprobe
