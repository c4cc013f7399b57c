#include "machine/devices/access.hpp"

#include "core/limits.hpp"
#include "host/file_details.hpp"
#include "host/files.hpp"

namespace rocmprobe {

namespace {

// Empty if it has none, as is usual in a container.
std::string group_name(const Machine& machine, std::uint64_t number) {
  const std::string groups = read_file(machine, "/etc/group", limits::small_file_bytes).or_absent().value_or("");
  for (const std::string& line : words(groups, "\n")) {
    const Strings fields = split(line, ':');
    if (fields.size() > 2 && parse_unsigned(fields[2]) == number) return printable(fields[0]);
  }
  return {};
}

constexpr std::uint64_t unmapped_group = 65534;  // what a user namespace shows for a group that it lacks

std::string how_to_join(const Machine& machine, const std::vector<OwningGroup>& groups) {
  if (any_of(groups, [](const OwningGroup& group) { return group.number == unmapped_group; }))
    return "join the group on the host; a rootless container also needs Podman's `--group-add keep-groups`";
  if (any_of(groups, [](const OwningGroup& group) { return group.number == 0 || !group.may_read_and_write; }))
    return "have udev give /dev/kfd and /dev/dri/renderD* the group render and the mode 0660, and join that group";
  Strings names;
  Strings flags;
  for (const OwningGroup& group : groups) {
    const std::string name = group_name(machine, group.number);
    add_distinct(names, name.empty() ? std::to_string(group.number) : name);
    add_distinct(flags, "--group-add " + std::to_string(group.number));
  }
  return "run `sudo usermod -aG " + shell_line({join(names, ",")}) +
         " $USER`, then log out and in; for a container, add `" + join(flags, " ") + "` to `docker run`";
}

}  // namespace

Finding device_node_problem(const Machine& machine, const std::string& path, std::error_code error) {
  Finding problem = access_problem(path, error);
  if (error != std::errc::permission_denied) return problem;
  // A program needs both, and their groups may differ.
  Strings closed{path};
  if (try_device_node(machine, "/dev/kfd") == error) add_distinct(closed, "/dev/kfd");
  std::vector<OwningGroup> groups;
  for (const std::string& node : closed) {
    const auto group = owning_group(machine, node).or_absent();
    if (!group) return access_problem(path, error);
    groups.push_back(*group);
    const std::string name = group_name(machine, group->number);
    const std::string number = std::to_string(group->number);
    problem.message = problem.message + (node == path ? "; its group is " : "; so is " + node + ", whose group is ") +
                      (name.empty() ? number : name + " (" + number + ")");
  }
  problem.fix = how_to_join(machine, groups);
  return problem;
}

Finding access_problem(const std::string& path, std::error_code error) {
  const std::string message = "the GPUs cannot be used: " + path;
  if (error == std::errc::permission_denied) {
    return warning(Code::device_permission_denied, message + " is closed to this user (" + error.message() + ")",
                   "run `sudo usermod -aG render,video $USER`, then log out and in; for a container, add "
                   "`--group-add $(stat -c %g /dev/kfd)` to `docker run`",
                   path);
  }
  const std::string reason = " cannot be opened (" + error.message() + ")";
  const bool is_missing = error == std::errc::no_such_file_or_directory;
  if (is_missing || error == std::errc::operation_not_permitted) {
    return warning(Code::device_node_missing, message + (is_missing ? " is missing" : reason),
                   "start the container with `--device /dev/kfd --device /dev/dri`; under a scheduler, request a GPU; "
                   "elsewhere, see `sudo dmesg | grep amdgpu`",
                   path);
  }
  const bool is_passing =
      error == std::errc::resource_unavailable_try_again || error == std::errc::device_or_resource_busy;
  return warning(Code::device_open_failed, message + " is there, but" + reason,
                 is_passing
                     ? "the driver may be resetting a GPU: try again, then see `sudo dmesg | grep amdgpu`, and reboot"
                     : "see `sudo dmesg | grep -E 'amdgpu|kfd'`: the driver may have failed to start the GPU, as "
                       "with a kernel or firmware that is too old for it",
                 path);
}

Finding no_driver_note(const std::string& from) {
  return note(Code::no_driver, "no AMD GPU driver is loaded",
              "if this machine has an AMD GPU, run `sudo modprobe amdgpu`; building needs no driver", from);
}

Finding runtime_lists_none_note(const std::string& from) {
  return note(
      Code::no_gpu, "the HIP runtime lists no GPU",
      "building needs none; if the machine has an AMD GPU, update its display driver and the Visual C++ runtime", from);
}

Finding no_gpu_note(const std::string& from) {
  return note(
      Code::no_gpu, "the driver is loaded, and lists no GPU",
      "building needs none; if this machine has an AMD GPU, " + host_row().check_driver + ", and update the driver",
      from);
}

}  // namespace rocmprobe
