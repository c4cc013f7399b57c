// A directory as a whole: its platform, its flags, and the hip package that it found.
#pragma once

#include "build/project/project.hpp"
#include "machine/survey.hpp"

namespace rocmprobe {

// A warning if its hip package belongs to another install than the probed one.
Findings foreign_package(const Survey& survey, const Directory& directory);

// CMake keeps no record of add_definitions() that can be read, so calls ahead of rocmprobe are taken from the files.
void add_unseen_definitions(Project& project);

bool is_for_amd(const Directory& directory);

// The platform that CMAKE_HIP_PLATFORM, or else HIP_PLATFORM, names, unless that is AMD's. Empty otherwise.
std::string other_platform(const std::string& of_cmake, const std::string& of_hip);

}  // namespace rocmprobe
