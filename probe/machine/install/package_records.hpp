// What dpkg and conda record of the package that installed HIP. Their packages have ROCm's version.
#pragma once

#include "core/version.hpp"
#include "host/file_search.hpp"

namespace rocmprobe {

// Nothing if no record is of a release that has this HIP, as when it was installed by other means.
std::optional<KnownVersion> rocm_in_package_record(const FileSearch& files, const std::string& root,
                                                   const Version& hip);

// Whether this libamdhip64, with links resolved, is of a Debian or Ubuntu package that gives some GPUs others' code.
bool has_debian_fallbacks(const FileSearch& files, const std::string& library);

}  // namespace rocmprobe
