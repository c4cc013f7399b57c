// The GPU code that was found, before any verdict.
#pragma once

#include <functional>
#include <map>

#include "audit/bytes.hpp"
#include "audit/codecs.hpp"
#include "core/target_id.hpp"

namespace rocmprobe {

struct CodeObject {
  TargetId id;
  // With --kernels, and while its file is read: the sorted hashes of its kernels' names, if they can be had.
  std::optional<std::vector<std::size_t>> kernels;
};

// The GPU code of one translation unit.
struct Bundle {
  std::vector<CodeObject> objects;
  std::uint64_t address = 0;  // where the host binary maps it
  std::string member;         // of a static library
};

struct MissingKernel {
  std::string name;  // mangled
  Strings targets;
};

// A library whose code was moved to kpack archives.
struct KpackReference {
  std::string kernel_name;
  Strings search_paths;
  std::vector<std::uint64_t> indices;  // one for each bundle
  // Once it is resolved: the targets of the archives that are at hand, and whether others may ship apart.
  TargetIds at_hand;
  bool others_may_exist = true;
};

struct KpackArchive {
  TargetIds archs;
  std::map<std::string, TargetIds> contents;  // by "<kernel_name>#<index>"
  bool is_referenced = false;
};

struct AuditedFile {
  std::string name;      // as shown: w.whl!pkg/lib.so
  std::string location;  // where it lies, or would once its wheel is installed
  bool on_disk = false;
  bool is_host = false;      // a program, library or object, as against a loose code object
  bool is_debug = false;     // its GPU code was left behind in the file that it was split from
  std::size_t argument = 0;  // which PATH it came from
  std::vector<Bundle> bundles;
  std::vector<Unreadable> problems;
  std::optional<KpackReference> kpack_reference;
  std::optional<KpackArchive> kpack_archive;

  std::size_t kernels_checked = 0;
  std::vector<MissingKernel> missing_kernels;
  std::string kernels_problem;  // why they could not be checked
};

struct Inventory {
  Strings arguments;
  std::vector<AuditedFile> files;  // only those with GPU code, or with a problem
  std::size_t files_seen = 0;
  std::size_t packed_files = 0;  // tar files and the like, which were not opened
  Strings broken_links{};        // those with a binary's name
};

using MemberVisitor = std::function<bool(const std::string& name, const Span& bytes)>;
using MemberFailure = std::function<void(const std::string& name, const Unreadable& why)>;

// What an app hands the audit. The CMake helper has only the codecs.
struct Readers {
  Codecs codecs{};
  // Checks the checksum of each member for which `visit` returns true. A member's failure goes to `fail`.
  void (*read_zip)(const Span& zip, const MemberVisitor& visit, const MemberFailure& fail) = nullptr;
  KpackArchive (*read_kpack_archive)(const Span& file) = nullptr;
  KpackReference (*read_kpack_reference)(const Span& section) = nullptr;
};

struct ScanOptions {
  Readers readers;
  bool kernels = false;
  std::function<void(const std::string& file, std::size_t bytes)> progress;
};

// Distinct, in natural order.
Strings targets_in(const std::vector<Bundle>& bundles);

}  // namespace rocmprobe
