#include "build/project/usage.hpp"

namespace rocmprobe {

UsageGraph::UsageGraph(const Project& project, GenexContext context) : project_(project), context_(std::move(context)) {
  for (const Directory& directory : project.directories) {
    for (const Target& target : directory.targets) {
      const Properties& own = target.properties;
      by_name_.emplace(target.name, nodes_.size());
      const auto has = [&own](const char* name) { return own.count(std::string("INTERFACE_") + name) > 0; };
      constexpr const char* for_compiles[] = {"COMPILE_OPTIONS", "SOURCES", "INCLUDE_DIRECTORIES",
                                              "PRECOMPILE_HEADERS"};
      nodes_.push_back({&directory, &target, context_.is_link || any_of(for_compiles, has), {}});
    }
  }
  for (Node& node : nodes_) {
    const Properties& own = node.target->properties;
    node.links = resolve(*node.directory, property(own, "INTERFACE_LINK_LIBRARIES") + ";" +
                                              property(own, "INTERFACE_LINK_LIBRARIES_DIRECT"));
  }
}

std::vector<std::size_t> UsageGraph::resolve(const Directory& directory, const std::string& libraries) const {
  std::vector<std::size_t> found;
  for (const std::string& name : words(evaluate_genex(libraries, context_), ";")) {
    const auto [first, last] = by_name_.equal_range(name);
    if (first == last) continue;
    // Several directories may each import a target of one name. The nearest one that encloses this one counts.
    auto chosen = last;
    const bool is_shared_name = std::next(first) != last;
    for (const Directory* scope = &directory; is_shared_name && scope != nullptr && chosen == last;
         scope = parent_of(project_, *scope)) {
      for (auto entry = first; entry != last; ++entry) {
        if (nodes_[entry->second].directory == scope) chosen = entry;
      }
    }
    found.push_back((chosen == last ? first : chosen)->second);
  }
  return found;
}

std::vector<const Target*> UsageGraph::used_by(const Directory& directory, const Target& target) const {
  std::vector<std::size_t> queue = resolve(directory, property(target.properties, "LINK_LIBRARIES"));
  std::string is_seen(nodes_.size(), 0);
  std::vector<const Target*> used;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (is_seen[queue[next]] != 0) continue;
    is_seen[queue[next]] = 1;
    const Node& node = nodes_[queue[next]];
    if (node.passes_on && node.target != &target) used.push_back(node.target);
    for (const std::size_t link : node.links) queue.push_back(link);
  }
  return used;
}

}  // namespace rocmprobe
