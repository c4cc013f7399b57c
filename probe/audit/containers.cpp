#include "audit/containers.hpp"

#include "audit/archive.hpp"
#include "audit/bitcode.hpp"
#include "audit/bundle.hpp"
#include "audit/code_object.hpp"
#include "audit/elf.hpp"
#include "audit/format.hpp"
#include "audit/host_binary.hpp"
#include "audit/offload_binary.hpp"
#include "core/limits.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

struct Scan {
  const ScanOptions& options;
  Inventory& inventory;
  int depth;  // how many containers are around the bytes
};

bool scan_content(const Span& bytes, AuditedFile file, const Scan& scan);

Unreadable packed_problem() {
  return {"is a tar file, a compressed file or a distribution's package", "unpack it, and audit the result"};
}

Scan inside(const Scan& scan) {
  if (scan.depth >= limits::nested_containers) {
    throw Unreadable{"is a container nested deeper than the limit of 4", "unpack the outer ones, and audit the folder"};
  }
  return {scan.options, scan.inventory, scan.depth + 1};
}

// A static library is one binary, whose bundles are its members'.
void merge_member(const std::string& member, AuditedFile& from, AuditedFile& library) {
  for (Bundle& bundle : from.bundles) {
    bundle.member = member;
    library.bundles.push_back(std::move(bundle));
  }
  for (const Unreadable& problem : from.problems) {
    library.problems.push_back({"has a member, " + printable(member) + ", that " + problem.problem, problem.fix});
  }
  library.kernels_checked += from.kernels_checked;
  library.missing_kernels.insert(library.missing_kernels.end(), from.missing_kernels.begin(),
                                 from.missing_kernels.end());
  if (!from.kernels_problem.empty()) library.kernels_problem = from.kernels_problem + " (" + printable(member) + ")";
}

void read_static_library(const Span& bytes, AuditedFile& library, const Scan& scan) {
  const int depth = inside(scan).depth;
  library.is_host = true;
  for_each_archive_member(bytes, [&](const std::string& name, const Span& member) {
    AuditedFile file;
    file.name = library.name + "(" + name + ")";
    file.argument = library.argument;
    Inventory found;
    scan_content(member, file, {scan.options, found, depth});
    for (AuditedFile& inner : found.files) {
      if ((inner.is_host && !inner.kpack_reference) || !inner.problems.empty()) {
        merge_member(name, inner, library);
      } else {
        scan.inventory.files.push_back(std::move(inner));
      }
    }
  });
}

void read_wheel(const Span& bytes, const AuditedFile& wheel, const Scan& scan) {
  if (scan.options.readers.read_zip == nullptr) {
    throw Unreadable{"is a zip file, which only the rocmprobe command reads", "run `rocmprobe audit` on it"};
  }
  const Scan inner = inside(scan);
  const auto member_named = [&wheel](const std::string& name) {
    AuditedFile file;
    file.name = wheel.name + "!" + name;
    file.location = normal_path(name);
    file.argument = wheel.argument;
    return file;
  };
  std::size_t before = 0;
  const auto visit = [&](const std::string& name, const Span& member) {
    before = scan.inventory.files.size();
    return scan_content(member, member_named(name), inner) || has_binary_name(name);
  };
  // What was read from a member that then fails its checksum is not to be believed.
  const auto fail = [&](const std::string& name, const Unreadable& problem) {
    std::vector<AuditedFile>& files = scan.inventory.files;
    AuditedFile file = member_named(name);
    while (files.size() > before && starts_with(files.back().name, file.name)) files.pop_back();
    file.problems = {problem};
    files.push_back(file);
    before = files.size();
  };
  scan.options.readers.read_zip(bytes, visit, fail);
}

void read_elf_file(const Span& bytes, std::string_view head, AuditedFile& file, const ScanOptions& options) {
  const bool is_other_kind = head.size() > 5 && (head[4] == '\1' || head[5] == '\2');  // 32-bit, or big-endian
  if (is_other_kind) return;
  if (!is_elf64(head)) damaged("its ELF header does not parse");
  if (number_at(head, 18, 2) != machine_amdgpu) return read_host_binary(bytes, options, file);
  file.bundles.push_back({{read_bare_code(bytes)}, 0, {}});
}

void read_bitcode(const Span& bytes) {
  const std::string triple = bitcode_triple(bytes);
  const bool is_device_library =
      starts_with(triple, "amdgcn") || starts_with(triple, "spir") || starts_with(triple, "nvptx");
  if (!is_device_library)
    throw Unreadable{"is LLVM bitcode (LTO), which hides any GPU code", "audit what it is linked into"};
}

void read_as(Format format, const Span& bytes, std::string_view head, AuditedFile& file, const Scan& scan) {
  ScanOptions loose = {scan.options.readers, false, {}};
  switch (format) {
    case Format::elf:
      return read_elf_file(bytes, head, file, scan.options);
    case Format::bundle:
    case Format::compressed_bundle:
      file.bundles = read_bundles(bytes, 0, loose);
      return;
    case Format::offload_binary:
      file.bundles = read_offload_binaries(bytes, loose);
      return;
    case Format::bitcode:
      return read_bitcode(bytes);
    case Format::archive:
      return read_static_library(bytes, file, scan);
    case Format::thin_archive:
      throw Unreadable{"is a thin archive, which only names its members",
                       "audit the objects, or what it is linked into"};
    case Format::zip:
      return read_wheel(bytes, file, scan);
    case Format::kpack:
      if (scan.options.readers.read_kpack_archive != nullptr)
        file.kpack_archive = scan.options.readers.read_kpack_archive(bytes);
      return;
    case Format::packed_tree:
      ++scan.inventory.packed_files;
      if (has_binary_name(file.name.substr(0, file.name.rfind('.')))) throw packed_problem();
      return;
    default:
      const bool is_stump = head.size() < bundle_magic.size() && (starts_with(bundle_magic, head) || head.size() < 8);
      if (is_stump && has_binary_name(file.name)) damaged("it has only " + counted(head.size(), "byte"));
      const bool is_blank = head.find_first_not_of('\0') == std::string_view::npos;
      if (is_blank && has_binary_name(file.name)) damaged("it begins with nothing but zeros");
  }
}

// Returns whether the bytes are of a kind that can hold GPU code.
bool scan_content(const Span& bytes, AuditedFile file, const Scan& scan) {
  ++scan.inventory.files_seen;
  Format format = Format::other;
  try {
    const std::string head = bytes.peek(0, format_bytes);
    format = format_of(head);
    read_as(format, bytes, head, file, scan);
  } catch (const Unreadable& unreadable) {
    if (format != Format::archive) file.bundles.clear();  // only whole members still count
    file.kpack_reference.reset();
    file.problems.push_back(unreadable);
  }
  if (!file.bundles.empty() || !file.problems.empty() || file.is_debug || file.kpack_reference || file.kpack_archive) {
    scan.inventory.files.push_back(std::move(file));
  }
  return format != Format::other && format != Format::packed_tree && format != Format::spirv;
}

}  // namespace

void scan_bytes(const Span& bytes, const AuditedFile& file, bool is_named, const ScanOptions& options,
                Inventory& inventory) {
  if (is_named && format_of(bytes.peek(0, format_bytes)) == Format::packed_tree) {
    throw packed_problem();
  }
  scan_content(bytes, file, {options, inventory, 0});
}

}  // namespace rocmprobe
