// Whether every kernel that the host code registers is in the GPU code.
#pragma once

#include "audit/elf.hpp"
#include "audit/inventory.hpp"
#include "host/demangle.hpp"

namespace rocmprobe {

// Fills in the file's kernel results from its bundles, and then frees what those hold of their kernels.
void check_kernels(const Elf& elf, AuditedFile& file);

// Whether a glob fits the mangled name, the demangled one, or that without its return type and parameters.
bool is_allowed(const std::string& name, const Strings& globs);

}  // namespace rocmprobe
