#include "machine/devices/atomics.hpp"

#include "host/file_search.hpp"
#include "host/path.hpp"
#include "machine/devices/kfd_node.hpp"

namespace rocmprobe {
namespace {

std::string link_property(std::string_view properties, std::string_view name) {
  while (!properties.empty()) {
    const Strings fields = words(consume_line(properties));
    if (fields.size() == 2 && fields[0] == name) return fields[1];
  }
  return {};
}

}  // namespace

bool lacks_atomics(const Machine& machine, const Devices& devices, const Device& device) {
  // Bit 0 says that the others count, and bits 2 and 3 that it has no atomics of 32 and of 64 bits.
  constexpr std::uint64_t without_any = 0b1101;
  if (device.topology_folder.empty()) return false;
  Faults closed_to_the_runtime_too;
  const FileSearch files(devices.is_saved_topology ? own_files : machine, closed_to_the_runtime_too);
  const std::string links = join_path(device.topology_folder, "io_links");
  return any_of(files.names_in(links), [&](const std::string& name) {
    const std::string link = files.text_of(join_path(links, name + "/properties"));
    if ((parse_unsigned(link_property(link, "flags")).value_or(0) & without_any) != without_any) return false;
    const std::string other_end = join_path(parent_path(device.topology_folder), link_property(link, "node_to"));
    return !parse_kfd_node(files.text_of(join_path(other_end, "properties"))).is_gpu;
  });
}

}  // namespace rocmprobe
