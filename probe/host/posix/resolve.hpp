// Following a path's links inside a machine, and finding the part of it that stops them.
#pragma once

#include "host/fault.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

struct ResolvedPath {
  std::string path;
  std::error_code error;
};

// Walks `path` as a process chrooted to `sysroot` would. With an error, the path is that of the folder that is closed
// or the link that leads nowhere, or else empty.
ResolvedPath resolve_inside(const std::string& sysroot, const std::string& path);
// The path to hand to the kernel.
ResolvedPath host_path(const Machine& machine, const std::string& path);

// For an error from `path`. Nothing if the path is simply not there.
std::optional<Fault> fault_of(const Machine& machine, const std::string& path, std::error_code error);

}  // namespace rocmprobe
