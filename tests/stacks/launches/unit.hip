// One translation unit with one kernel. -DNAME=a gives kernel_a, and run_a to launch it.
#include "../../audit/mini_hip.h"

#define PASTE(a, b) a##b
#define NAMED(prefix, name) PASTE(prefix, name)

#ifdef MANAGED
__attribute__((device, managed)) int NAMED(managed_, NAME);
#endif

// LOST is the macro of an architecture, such as __gfx942__, whose code is to lack the kernel.
#if LOST
extern "C" __global__ void NAMED(other_, NAME)(int*) {}
#else
extern "C" __global__ void NAMED(kernel_, NAME)(const void** out) {
#ifdef HOSTCALL  // The compiler must assume that whoever gets the hidden arguments uses them all.
  if (out != nullptr) *out = (const void*)__builtin_amdgcn_implicitarg_ptr();
#endif
}
#endif

#ifndef __HIP_DEVICE_COMPILE__
extern "C" void NAMED(run_, NAME)() { NAMED(kernel_, NAME)<<<1, 1>>>(nullptr); }
#endif
