#include "machine/devices/kfd_gaps.hpp"

#include "host/path.hpp"

namespace rocmprobe {
namespace {

// 0 if the text lacks it.
std::uint64_t number_after(const Strings& tokens, std::string_view key) {
  const auto at = std::find(tokens.begin(), tokens.end(), key);
  return tokens.end() - at > 1 ? parse_unsigned(at[1]).value_or(0) : 0;
}

Strings properties_in(const FileSearch& files, const std::string& folder) {
  return words(files.text_of(join_path(folder, "properties")));
}

// People often copy a node's properties without its links. A CPU has at most one link to each other node, so their
// count tells too.
bool links_beyond(const FileSearch& files, const std::string& node, std::size_t node_count) {
  const Strings own = properties_in(files, node);
  const std::uint64_t links = number_after(own, "io_links_count") + number_after(own, "p2p_links_count");
  if (number_after(own, "simd_count") == 0 && links >= node_count) return true;
  return any_of(files.find_paths(node, "*_links/*"), [&](const std::string& link) {
    return number_after(properties_in(files, link), "node_to") >= node_count;
  });
}

}  // namespace

std::optional<std::uint64_t> first_lost_node(const FileSearch& files, const std::string& nodes, const Strings& names) {
  // The kernel numbers them from 0 with no gap, and afresh whenever one goes.
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (parse_unsigned(names[i]) != i) return i;
  }
  const auto shows_more = [&](const std::string& name) {
    return links_beyond(files, join_path(nodes, name), names.size());
  };
  return any_of(names, shows_more) ? std::optional<std::uint64_t>(names.size()) : std::nullopt;
}

}  // namespace rocmprobe
