// The replies to rocmprobe_targets(), and to the comparison at the end of the configure.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"

namespace rocmprobe {

Reply reply_to_targets(const Options& options, const Call& call);
Reply reply_to_project(const Options& options, const Call& call);

}  // namespace rocmprobe
