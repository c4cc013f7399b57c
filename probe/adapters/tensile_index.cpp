#include "formats/gpu_code/tensile_index.hpp"

#include <nlohmann/json.hpp>

#include "adapters/message_pack.hpp"
#include "core/limits.hpp"

namespace rocmprobe {
namespace {

// A part is named by a map such as {type: Placeholder, value: NAME}, at any depth.
void add_placeholders(const nlohmann::json& node, Strings& names) {
  if (!node.is_structured()) return;
  if (const auto type = node.find("type"); type != node.end() && *type == "Placeholder") {
    const auto name = node.find("value");
    if (name == node.end() || !name->is_string()) damaged("one of the parts in this index has no name");
    names.push_back(name->get<std::string>());
  }
  for (const nlohmann::json& child : node) add_placeholders(child, names);
}

}  // namespace

Strings read_tensile_index(Input& file) {
  std::string bytes;
  char block[16384];
  while (const std::size_t count = file.read(block, sizeof block)) {
    if (bytes.append(block, count).size() > limits::index_bytes)
      throw Unreadable{"is an index of over the limit of 8 MiB", "check that it is the file that you meant"};
  }
  const auto index = parse_message_pack<nlohmann::json>(bytes, 64, false);
  if (!index) damaged("this index of kernels does not parse");
  Strings names;
  add_placeholders(*index, names);
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace rocmprobe
