#include "audit/scan.hpp"

#include <set>

#include "audit/containers.hpp"
#include "audit/format.hpp"
#include "audit/kpack_links.hpp"
#include "audit/sources.hpp"
#include "core/finding.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

struct Walk {
  const ScanOptions& options;
  Inventory& inventory;
  std::size_t argument;
  std::string root;                // with links resolved
  std::set<std::string> followed;  // the places outside it that links have led to
};

AuditedFile file_on_disk(const std::string& name, const std::string& location, std::size_t argument) {
  AuditedFile file;
  file.name = name;
  file.location = location;
  file.on_disk = true;
  file.argument = argument;
  return file;
}

void scan_file(AuditedFile file, bool is_named, const ScanOptions& options, Inventory& inventory) {
  try {
    if (!is_file({}, file.location))
      throw Unreadable{"is neither a regular file nor a folder", "give the file itself, not a pipe"};
    FileSource source(file.location, [&](std::size_t bytes) {
      if (options.progress) options.progress(file.name, bytes);
    });
    scan_bytes(source.span(), file, is_named, options, inventory);
  } catch (const Unreadable& unreadable) {
    file.problems = {unreadable};
    inventory.files.push_back(file);
  }
}

bool lies_in(const std::string& path, const std::string& folder) {
  return starts_with(join_path(path, ""), join_path(folder, ""));
}

// A link into the folder leads to what is read under its own name, and a link to a folder above it is a loop.
bool should_visit(const std::string& real, bool by_link, Walk& walk) {
  if (lies_in(real, walk.root)) return !by_link;
  return !lies_in(walk.root, real) && walk.followed.insert(real).second;
}

void scan_folder(const std::string& name, const std::string& location, Walk& walk) {
  const Listing listing = list_folder({}, location);
  if (listing.error) {
    walk.inventory.files.push_back(file_on_disk(name, location, walk.argument));
    walk.inventory.files.back().problems = {{"cannot be listed: " + listing.error.message(), "check its permissions"}};
  }
  for (const std::string& entry : listing.names) {
    const std::string path = join_path(location, entry);
    const auto real = is_link(path) ? real_path({}, path) : path;
    if (!real && has_binary_name(entry)) walk.inventory.broken_links.push_back(join_path(name, entry));
    if (!real || !should_visit(*real, *real != path, walk)) continue;
    const FileKind kind = file_kind({}, *real);
    if (kind == FileKind::folder) {
      scan_folder(join_path(name, entry), *real, walk);
    } else if (kind != FileKind::other) {
      scan_file(file_on_disk(join_path(name, entry), *real, walk.argument), false, walk.options, walk.inventory);
    }
  }
}

// A library's archives lie beside it, whether or not they were named.
void add_kpack_archives(const ScanOptions& options, Inventory& inventory) {
  std::set<std::string> known;
  for (const AuditedFile& file : inventory.files) known.insert(file.location);
  for (std::size_t i = 0, count = inventory.files.size(); i < count; ++i) {
    for (const std::string& path : kpack_files_for(inventory.files[i])) {
      if (!known.insert(path).second) continue;
      Inventory beside;
      scan_file(file_on_disk(path, path, inventory.files[i].argument), false, options, beside);
      for (AuditedFile& file : beside.files) {
        if (file.kpack_archive || !file.problems.empty()) inventory.files.push_back(std::move(file));
      }
    }
  }
}

}  // namespace

Inventory scan_paths(const Strings& paths, const ScanOptions& options) {
  Inventory inventory;
  Strings locations;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (!exists({}, path))
      refuse(malformed(Code::usage, in_quotes(path) + " does not exist", "check the path, and that the build made it"));
    const std::string location = real_path({}, path).value_or(path);
    if (!seen.insert(location).second) continue;
    locations.push_back(location);
    inventory.arguments.push_back(path);
  }
  for (std::size_t i = 0; i < locations.size(); ++i) {
    Walk walk{options, inventory, i, locations[i], {}};
    if (is_folder({}, locations[i])) {
      scan_folder(inventory.arguments[i], locations[i], walk);
    } else {
      scan_file(file_on_disk(inventory.arguments[i], locations[i], i), true, options, inventory);
    }
  }
  add_kpack_archives(options, inventory);
  link_kpack_archives(inventory);
  return inventory;
}

}  // namespace rocmprobe
