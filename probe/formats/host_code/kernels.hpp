// Comparing the kernels that the host code registers with those in the GPU code.
#pragma once

#include <functional>

#include "formats/contents.hpp"
#include "formats/host_code/object_file.hpp"

namespace rocmprobe {

struct Registration {
  std::string name;
  std::optional<std::uint64_t> bundle_address;  // where it could be paired with its bundle
};

struct Registrations {
  std::vector<Registration> kernels;
  std::size_t unread = 0;  // calls whose kernel could not be named
};

// Each format of host binary has its own. It is given only x86-64 code with a table of sections.
using ReadRegistrations = std::function<Registrations(const ObjectFile& file)>;

KernelCheck check_kernels(const ObjectFile& file, const Contents& contents,
                          const ReadRegistrations& read_registrations);

}  // namespace rocmprobe
