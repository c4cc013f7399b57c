// The version of a HIP runtime that the loader has found, from its name and the files around it.
#pragma once

#include "artifacts/process/process.hpp"
#include "core/version.hpp"

namespace rocmprobe {

std::optional<KnownVersion> version_of_runtime(const Machine& machine, const LoadedFile& library);

}  // namespace rocmprobe
