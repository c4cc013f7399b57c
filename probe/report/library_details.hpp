// The words for what `runs` has found of one library, and of one GPU. Text, Markdown and JSON all show these.
#pragma once

#include "coverage/runs/runs.hpp"

namespace rocmprobe {

std::string status_name(Status status);
std::string verdict_in_words(const GpuResult& gpu);
// "has gfx942, and kernels for it".
std::string detail_of(const LibraryResult& result, const TargetId& gpu);
// The errors that no one library explains.
Strings remarks_on(const GpuResult& gpu);
Strings fixes_for(const GpuResult& gpu);

}  // namespace rocmprobe
