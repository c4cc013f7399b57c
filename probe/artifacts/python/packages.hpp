// A Python environment's packages as starting points: each is a plugin of the interpreter, after PyTorch.
#pragma once

#include "artifacts/python/environment.hpp"
#include "artifacts/starts/path_reading.hpp"

namespace rocmprobe {

// `program`, if it is not null, takes the place of the interpreter. Returns whether any package concerns the GPU.
bool add_packages(const PathReading& reading, const PythonEnvironment& environment, const Loader* program);
// The same for the one package that the PATH is, or lies in. The pip SDK's are left to be ordinary folders.
bool add_package_part(const PathReading& reading, const PythonEnvironment& environment, const Loader* program);

// The interpreter as it is when it comes to open that library.
Loader python_host(LoadTools& tools, const PythonEnvironment& environment, const LoadedFile& library);

}  // namespace rocmprobe
