// What each target's GPU code is compiled for, by whichever route.
#pragma once

#include "build/project/arch_flags.hpp"
#include "build/project/genex.hpp"

namespace rocmprobe {

enum class Route {
  language,    // enable_language(HIP)
  hip_device,  // the C++ compiler, with the options of hip::device
  hipcc,       // the C++ compiler, which is hipcc
  by_hand,     // the C++ compiler, with -x hip from the project
  find_hip     // FindHIP's hip_add_library() or hip_add_executable()
};

// Some sources of a target that are compiled alike.
struct Compile {
  Route route = Route::language;
  Strings archs;         // none means the compiler's default
  Strings origins;       // of the flags that name them
  Strings inherited;     // those that came as a whole: the HIP_ARCHITECTURES property, or those of hip::device
  Strings scripts;       // FindHIP's, one for each source
  bool is_link = false;  // with -fgpu-rdc
  Strings removed{};     // by --no-offload-arch, even if they are named later
  Strings files{};       // of flags
  Strings unread_files{};
};

inline bool is_by_cxx(const Compile& compile) {
  return compile.route != Route::language && compile.route != Route::find_hip;
}

struct TargetCompiles {
  const Directory* directory;
  const Target* target;
  std::vector<Compile> compiles;  // distinct, over every configuration and both outcomes of an unknown condition
  Strings hip_by_hipcc{};         // the C++ sources that are HIP only because hipcc compiles them
  bool has_marked_hip = false;    // the flags of another source show that it may have GPU code
  Strings forced_headers{};       // that its sources get unasked
  Strings include_folders{};      // where that compiler is hipcc; but for its own
  Strings unread_sources{};       // whose LANGUAGE CMake does not show
  std::vector<Compile> if_hip{};  // what those would be, were it HIP
};

// Each language, configuration and outcome of an unknown condition.
std::vector<GenexContext> contexts_of(const Project& project);
std::string cxx_compiler_of(const Directory& directory);
// Whether it is hipcc, which a wrapper shows by the headers that clang adds for HIP.
bool compiles_cxx_as_hip(const std::string& compiler, const std::string& implicit_includes);

// What CMake passes to the context's language in both compiles and links. Fills in the route and what is inherited.
ArchFlags language_flags(const Directory& directory, const Target& target, const GenexContext& context,
                         Compile& compile);
// Adds it with these flags, unless they make no GPU code or it is there already.
void add_compile(std::vector<Compile>& compiles, Compile compile, const ArchFlags& flags);

// For every target that the project builds; with none where the platform is not AMD's. It points into the project.
std::vector<TargetCompiles> compiles_of(const Project& project);
// With -fgpu-rdc, the link makes the GPU code, and only for the architectures that the link itself is given. This adds
// such a link to its target, as one more compile.
void add_device_links(const Project& project, std::vector<TargetCompiles>& all);

}  // namespace rocmprobe
