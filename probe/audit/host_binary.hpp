// The GPU code in a program, a shared library or an object.
#pragma once

#include "audit/inventory.hpp"

namespace rocmprobe {

void read_host_binary(const Span& bytes, const ScanOptions& options, AuditedFile& file);

}  // namespace rocmprobe
