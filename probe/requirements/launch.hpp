// The requirement that each visible GPU runs a kernel, with the install's HIP runtime.
#pragma once

#include "machine/survey.hpp"
#include "requirements/requirement.hpp"

namespace rocmprobe {

// One if it holds, and else one for each GPU that fails. The survey needs the usable devices and the runtime.
Requirements require_launches(const Survey& survey);

}  // namespace rocmprobe
