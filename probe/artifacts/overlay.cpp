#include "artifacts/overlay.hpp"

#include <algorithm>
#include <utility>

namespace rocmprobe {
namespace {

using EntriesByName = std::map<std::string_view, Entry*>;

// Those that begin with `prefix`.
void erase_below(EntriesByName& tree, const std::string& prefix) {
  auto at = tree.lower_bound(prefix);
  while (at != tree.end() && starts_with(at->first, prefix)) at = tree.erase(at);
}

// Returns whether it is a whiteout.
bool apply_whiteout(const Entry& entry, EntriesByName* below) {
  const std::string folder = entry.name.substr(0, entry.name.rfind('/') + 1);
  std::string_view name = std::string_view(entry.name).substr(folder.size());
  if (!consume(name, ".wh.")) return false;
  if (below == nullptr) return true;
  const std::string path = folder + std::string(name);
  below->erase(path);
  erase_below(*below, name == ".wh..opq" ? folder : path + "/");
  return true;
}

// In cpio, the names of a file come first, and its bytes with the last of them.
void share_cpio_links(Entries& layer) {
  std::map<std::string, std::shared_ptr<const Artifact>> by_first_name;
  for (Entry& entry : layer) {
    if (entry.kind == MemberKind::file && !entry.link_target.empty())
      by_first_name[std::exchange(entry.link_target, "")] = entry.artifact;
  }
  for (Entry& entry : layer) {
    const auto found = by_first_name.find(entry.link_target.empty() ? entry.name : entry.link_target);
    if (entry.kind != MemberKind::hard_link || found == by_first_name.end()) continue;
    entry.artifact = found->second;
    entry.link_target.clear();
  }
}

void add_entry(Entry& entry, EntriesByName& tree) {
  if (entry.kind == MemberKind::hard_link && !entry.link_target.empty()) {
    if (const auto target = tree.find(entry.link_target); target != tree.end()) {
      const bool is_symbolic =
          target->second->kind == MemberKind::link || target->second->kind == MemberKind::broken_link;
      entry.artifact = target->second->artifact;
      entry.link_target = is_symbolic ? target->second->link_target : "";
      if (is_symbolic) entry.kind = MemberKind::link;
    }
  }
  if (entry.kind != MemberKind::folder && !entry.name.empty()) erase_below(tree, entry.name + "/");
  tree[entry.name] = &entry;
}

bool comes_first_in_folder(std::string_view a, std::string_view b) {
  for (;;) {
    const std::string_view first = a.substr(0, a.find('/'));
    const std::string_view second = b.substr(0, b.find('/'));
    if (first != second) return natural_less(first, second);
    if (first.size() == a.size() || second.size() == b.size()) return a.size() < b.size();
    a.remove_prefix(first.size() + 1);
    b.remove_prefix(second.size() + 1);
  }
}

// The path that a link leads to, with no link left in it. An absolute one starts at the archive's root.
std::optional<std::string> destination_of(const Entry& link, const EntriesByName& links) {
  constexpr int most_steps = 256;
  Strings pending{link.name.substr(link.name.rfind('/') + 1)};  // the next one last
  std::string path = link.name.substr(0, link.name.rfind('/') + 1);
  if (!path.empty()) path.pop_back();
  for (int step = 0; !pending.empty(); ++step) {
    if (step == most_steps) return std::nullopt;
    const std::string part = std::move(pending.back());
    pending.pop_back();
    const std::string next = path.empty() ? part : path + "/" + part;
    if (part == "..") {
      path.erase(contains(path, "/") ? path.rfind('/') : 0);
    } else if (const auto found = links.find(next); found != links.end()) {
      const Strings parts = words(found->second->link_target, "/");
      if (pending.size() + parts.size() > most_steps) return std::nullopt;
      pending.insert(pending.end(), parts.rbegin(), parts.rend());
      if (starts_with(found->second->link_target, "/")) path.clear();
    } else if (part != ".") {
      path = next;
    }
  }
  return path;
}

}  // namespace

Entries overlay(std::vector<Entries> layers, bool has_whiteouts) {
  EntriesByName tree;
  for (Entries& layer : layers) {
    share_cpio_links(layer);
    // A whiteout hides only what is in lower layers, wherever it stands in its own.
    for (const Entry& entry : layer) {
      if (has_whiteouts) apply_whiteout(entry, &tree);
    }
    for (Entry& entry : layer) {
      if (!has_whiteouts || !apply_whiteout(entry, nullptr)) add_entry(entry, tree);
    }
  }
  Entries members;
  members.reserve(tree.size());
  for (const auto& named : tree) members.push_back(std::move(*named.second));
  std::sort(members.begin(), members.end(),
            [](const Entry& a, const Entry& b) { return comes_first_in_folder(a.name, b.name); });
  return members;
}

void resolve_links(Entries& members) {
  EntriesByName links;
  for (Entry& entry : members) {
    if (entry.kind == MemberKind::link || entry.kind == MemberKind::broken_link) links[entry.name] = &entry;
  }
  if (links.empty()) return;
  EntriesByName all;
  for (Entry& entry : members) all[entry.name] = &entry;
  for (const auto& named : links) {
    Entry& link = *named.second;
    const auto path = destination_of(link, links);
    const auto target = path ? all.find(*path) : all.end();
    // An archive need not list its folders.
    const auto inside = path ? all.lower_bound(*path + "/") : all.end();
    const bool is_folder = inside != all.end() && starts_with(inside->first, *path + "/");
    link.kind = target != all.end() || is_folder ? MemberKind::link : MemberKind::broken_link;
    link.artifact = target != all.end() ? target->second->artifact : nullptr;
  }
}

}  // namespace rocmprobe
