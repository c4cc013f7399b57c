#include "host/build_frontend.hpp"

#include "host/path.hpp"

namespace rocmprobe {
namespace {

// uv calls each hook of a backend from a script of its own. Its older releases set no variable that says so.
bool is_uv_hook(const Strings& command) {
  return command.size() > 2 && command[1] == "-c" && contains(command[2], " as backend\n") &&
         contains(command[2], "build_");
}

// The script writes its result to a file such as "CACHE/builds-v0/.tmpX/build_wheel.txt".
std::string uv_scratch(const std::string& script) {
  std::string folder;
  for (const std::string& text : split(script, '"')) {
    if (is_absolute(text) && starts_with(file_name(parent_path(parent_path(text))), "builds-v"))
      folder = parent_path(text);
  }
  return folder;
}

}  // namespace

std::optional<BuildFrontend> build_frontend(const Machine& machine, const std::vector<Strings>& ancestors) {
  // Before pip 22.1 it had the second name. A folder that the user has named outlives the build.
  for (const char* name : {"PIP_BUILD_TRACKER", "PIP_REQ_TRACKER"}) {
    const std::string folder = variable_text(machine, name);
    if (!folder.empty()) return BuildFrontend{"pip", starts_with(file_name(folder), "pip-") ? folder : ""};
  }
  const Strings* hook = first_of(ancestors, is_uv_hook);
  if (hook == nullptr && variable_text(machine, "UV_INTERNAL__BUILD_DIR").empty()) return std::nullopt;
  return BuildFrontend{"uv", hook != nullptr ? uv_scratch((*hook)[2]) : "", 8};
}

}  // namespace rocmprobe
