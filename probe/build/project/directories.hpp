// What is wrong with a directory as a whole: its variables, and the hip package that it found.
#pragma once

#include "build/project/project.hpp"
#include "machine/survey.hpp"

namespace rocmprobe {

Findings judge_directory(const Survey& survey, const Project& project, const Directory& directory);

// The platform that CMAKE_HIP_PLATFORM, or else HIP_PLATFORM, names, unless that is AMD's. Empty otherwise.
std::string other_platform(const std::string& of_cmake, const std::string& of_hip);

}  // namespace rocmprobe
