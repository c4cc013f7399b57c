#include "devices/access.hpp"

namespace rocmprobe {

Finding access_problem(const std::string& path, std::error_code error) {
  const std::string message = "the GPUs cannot be used: " + path;
  if (error == std::errc::permission_denied) {
    return warning(Code::device_permission_denied, message + " is closed to this user",
                   "run `sudo usermod -aG render,video $USER`, then log out and in; for a container, add "
                   "`--group-add $(stat -c %g /dev/kfd)` to `docker run`",
                   path);
  }
  return warning(
      Code::device_node_missing,
      message + (error == std::errc::no_such_file_or_directory ? " is missing"
                                                               : " cannot be opened (" + error.message() + ")"),
      "start the container with `--device /dev/kfd --device /dev/dri`; under a scheduler, request a GPU; "
      "elsewhere, see `sudo dmesg | grep amdgpu`",
      path);
}

Finding no_driver_note(const std::string& from) {
  return note(Code::no_driver, "no AMD GPU driver is loaded",
              "if this machine has an AMD GPU, run `sudo modprobe amdgpu`; a build needs none", from);
}

Finding no_gpu_note(const std::string& from) {
  return note(
      Code::no_gpu, "the driver is loaded, and lists no GPU",
      "building needs none; if this machine has an AMD GPU, see `sudo dmesg | grep amdgpu`, and update the driver",
      from);
}

}  // namespace rocmprobe
