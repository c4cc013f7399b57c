// The version of a HIP runtime that the loader has found, from its name and the files around it.
#pragma once

#include "artifacts/process/loader.hpp"
#include "core/library_table.hpp"
#include "coverage/loading.hpp"

namespace rocmprobe {

Runtime runtime_at(const Machine& machine, const LoadedFile& library);

}  // namespace rocmprobe
