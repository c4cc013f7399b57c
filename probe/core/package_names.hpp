// What the name of a wheel, a .deb, an .rpm, a conda package or a tarball says of it.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct PackageName {
  std::string manager;  // "whl", "deb", "rpm" or "conda"; empty if no package manager gave it its name
  Strings name;         // the words before the version
  // Only the numbers, without zeros at the end: 1.2 for 1.2.0rc1. A tarball's name may have several, or none.
  Strings versions{};
  Strings tags{};    // the words from the version on
  Strings folder{};  // the words of the folder above it, which may name its platform, as conda's do
};

// Nothing if it has no extension.
std::optional<PackageName> package_name_of(std::string_view path);

// The next five compare two packages. A word that both have, such as the project's own name, tells nothing of either.

// Whether they may be two builds of one thing, in whatever version.
bool are_of_one_project(const PackageName& a, const PackageName& b);
// False only if both have a version, and those differ.
bool may_be_one_release(const PackageName& a, const PackageName& b);
// Whether `later` has the same name and a later version. 1.1 is later than 1.1rc1.
bool is_replaced_by(const PackageName& package, const PackageName& later);
// Whether it names ROCm, HIP or an AMD GPU.
bool is_named_for_rocm(const PackageName& package, const PackageName& other);
// Whether it says that it is source, or is for CPUs, for another maker's GPUs or for a platform that has no ROCm.
bool is_named_for_no_rocm(const PackageName& package, const PackageName& other);

}  // namespace rocmprobe
