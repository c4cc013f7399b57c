// This machine's GPUs, as a question about files.
#pragma once

#include "core/target_list.hpp"
#include "coverage/fit.hpp"
#include "machine/survey.hpp"

namespace rocmprobe {

// The survey must have the devices if the list names "native".
Question question_of(const TargetList& list, const Survey& survey);
// The names of HIP's libraries, of any version, that the loader may find for these files. Empty if the install has no
// runtime, and so nothing to hold their links against.
Strings hip_libraries_for(const std::vector<HipUser>& users, const Survey& survey);
// Why no file can run on some or all of the question's GPUs.
Findings native_errors(const Devices& devices, const Question& question);
// Why there is no GPU to run on; nothing if there is one.
std::optional<Finding> no_gpu_error(const Devices& devices);
// The visible GPUs, as the next program that starts will have them.
std::vector<Device> native_devices(const Survey& survey);

}  // namespace rocmprobe
