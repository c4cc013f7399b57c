// rocmprobe-cmake: what the CMake modules run. It and all that it links need only the C++ standard library and libc,
// because projects that vendor us compile it while they configure.
#pragma once

namespace rocmprobe {

struct AuditCalls;

// The audit is slow to compile, so a vendored configure first links the helper without it, and passes null.
int run_helper(int argc, char** argv, const AuditCalls* audit);

}  // namespace rocmprobe
