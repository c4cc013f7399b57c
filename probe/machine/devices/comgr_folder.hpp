// HIP compiles its own kernels at the first launch, with comgr, which writes temporary files.
#pragma once

#include "core/text.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

// Where it writes them, as LLVM looks for that, and the variable that says so. That is empty for the default.
inline GivenText comgr_folder(const Machine& machine) {
  for (const char* name : {"TMPDIR", "TMP", "TEMP", "TEMPDIR"}) {
    if (const auto folder = variable(machine, name)) return {name, folder->empty() ? "." : *folder};
  }
  return {"", "/tmp"};
}

}  // namespace rocmprobe
