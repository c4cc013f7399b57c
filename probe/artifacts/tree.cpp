#include "artifacts/tree.hpp"

#include <set>

#include "artifacts/kpack_links.hpp"
#include "bytes/stores.hpp"
#include "core/finding.hpp"
#include "core/limits.hpp"
#include "formats/bundle.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

void read_content(Artifact& file, const Span& bytes, const ReadOptions& options, int depth);

std::string shown_member_name(const Artifact& container, const std::string& member) {
  if (has_role(container, Role::static_library)) return container.name + "(" + member + ")";
  return has_role(container, Role::package) ? container.name + "!" + member : join_path(container.name, member);
}

// Checking takes reading all of a file, so only those that may hold GPU code are checked.
bool needs_checksum(const Artifact& file) {
  return has_role(file, Role::binary) || file.format->open != nullptr || has_binary_name(file.member.name);
}

// What was read from a member that then fails its checksum does not count.
void discard_contents(Artifact& artifact) {
  artifact.contents = {};
  artifact.member.problem.reset();
  for (Artifact& member : artifact.members) discard_contents(member);
}

void read_member(Container& container, Artifact& file, const ReadOptions& options, int depth) {
  try {
    read_content(file, container.open(), options, depth);
    if (needs_checksum(file)) container.verify();
  } catch (const Unreadable& unreadable) {
    discard_contents(file);
    file.member.problem = unreadable;
  }
}

bool is_worth_keeping(const Artifact& artifact) {
  return artifact.member.problem || artifact.member.kind == MemberKind::broken_link ||
         concerns_gpu_code(artifact.contents) || has_role(artifact, Role::unsupported_archive) ||
         (artifact.format != nullptr && artifact.format->open != nullptr);
}

// `depth` is how many containers are around the members. Folders do not count.
void read_members(Artifact& parent, Container& container, const ReadOptions& options, int depth) {
  while (auto member = container.next()) {
    Artifact child;
    child.name = shown_member_name(parent, member->name);
    child.member = std::move(*member);
    child.on_disk = parent.member.kind == MemberKind::folder;
    if (child.member.kind == MemberKind::file && !child.member.problem) read_member(container, child, options, depth);
    if (is_worth_keeping(child)) {
      parent.members.push_back(std::move(child));
    } else if (child.format != nullptr) {
      ++parent.other_files;
    }
  }
}

// For a file of no format that we read: its name may show that it should have one.
void check_name(const Artifact& file, std::string_view head) {
  if (has_role(file, Role::unsupported_archive)) {
    if (has_binary_name(file.name.substr(0, file.name.rfind('.')))) throw unsupported_archive_problem();
    return;
  }
  const bool is_truncated = head.size() < bundle_magic.size() && (starts_with(bundle_magic, head) || head.size() < 8);
  if (is_truncated && has_binary_name(file.name)) damaged("it has only " + counted(head.size(), "byte"));
  const bool is_blank = head.find_first_not_of('\0') == std::string_view::npos;
  if (is_blank && has_binary_name(file.name)) damaged("it begins with nothing but zeros");
}

// A container that turns out to be damaged keeps the members that were read by then.
void read_content(Artifact& file, const Span& bytes, const ReadOptions& options, int depth) {
  file.format = &unknown_format;
  try {
    const std::string head = bytes.peek(0, format_bytes);
    file.format = &format_of(head);
    if (file.format->read != nullptr) {
      file.contents = file.format->read(bytes, options);
    } else if (file.format->open == nullptr) {
      check_name(file, head);
    } else if (depth < limits::nested_containers) {
      read_members(file, *file.format->open(bytes), options, depth + 1);
    } else {
      throw Unreadable{"is a container nested deeper than the limit of 4",
                       "unpack the outer ones, and audit the folder"};
    }
  } catch (const Unreadable& unreadable) {
    file.member.problem = unreadable;
  }
}

Artifact read_from_disk(const std::string& name, const std::string& location, MemberKind kind,
                        const ReadOptions& options, const Progress& progress) {
  Artifact artifact;
  artifact.name = name;
  artifact.member = {name, kind, location, {}};
  artifact.on_disk = true;
  try {
    if (kind == MemberKind::folder) {
      read_members(artifact, *open_folder(name, location, progress), options, 0);
    } else {
      FileBytes file(location, [&](std::size_t bytes) {
        if (progress) progress(name, bytes);
      });
      read_content(artifact, file.span(), options, 0);
    }
  } catch (const Unreadable& unreadable) {
    artifact.member.problem = unreadable;
  }
  return artifact;
}

std::vector<const Artifact*> files_on_disk(const Root& root) {
  std::vector<const Artifact*> files{&root.artifact};
  for (const Artifact& member : root.artifact.members) {
    if (member.on_disk) files.push_back(&member);
  }
  return files;
}

// A library's archives lie beside it, whether or not they were named.
void add_kpack_archives(Tree& tree, const ReadOptions& options, const Progress& progress) {
  std::set<std::string> known;
  for (const Root& root : tree) {
    for (const Artifact* file : files_on_disk(root)) known.insert(file->member.location);
  }
  for (Root& root : tree) {
    for (const Artifact* file : files_on_disk(root)) {
      if (!file->contents.kpack_reference) continue;
      for (const std::string& path : find_kpack_files(file->member.location, *file->contents.kpack_reference)) {
        if (!known.insert(path).second) continue;
        Artifact archive = read_from_disk(path, path, MemberKind::file, options, progress);
        if (archive.contents.kpack_archive || archive.member.problem) root.referenced.push_back(std::move(archive));
      }
    }
  }
}

}  // namespace

Tree read_tree(const Strings& paths, const ReadOptions& options, const Progress& progress) {
  for (const std::string& path : paths) {
    if (exists({}, path)) continue;
    refuse(malformed(Code::usage, in_quotes(path) + " " + why_missing({}, path),
                     "check the path, and that the build made it"));
  }
  Tree tree;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    const std::string location = real_path({}, path).value_or(path);
    const MemberKind kind = is_folder({}, location) ? MemberKind::folder : MemberKind::file;
    if (seen.insert(location).second) tree.push_back({read_from_disk(path, location, kind, options, progress), {}});
  }
  add_kpack_archives(tree, options, progress);
  return tree;
}

Artifact read_artifact(const std::string& name, const Span& bytes, const ReadOptions& options) {
  Artifact file;
  file.name = name;
  read_content(file, bytes, options, 0);
  return file;
}

bool has_role(const Artifact& artifact, Role role) {
  return artifact.format != nullptr && artifact.format->role == role;
}

bool has_binary_name(std::string_view path) {
  const std::string name = file_name(path);
  const std::string extension = name.substr(name.rfind('.') + 1);
  return contains(name, ".") && (is_member({"so", "o", "a", "co", "hsaco", "kpack", "whl"}, extension) ||
                                 (contains(name, ".so.") && parse_unsigned(extension)));
}

Unreadable unsupported_archive_problem() {
  return {"is a tar file, a compressed file or a distribution's package", "unpack it, and audit the result"};
}

}  // namespace rocmprobe
