// The version of a HIP runtime that the loader has found, from its name and the files around it.
#pragma once

#include "artifacts/loader.hpp"
#include "audit/loading.hpp"
#include "core/library_table.hpp"

namespace rocmprobe {

Runtime runtime_at(const Machine& machine, const LoadedFile& library);

}  // namespace rocmprobe
