#include "machine/install/package_records.hpp"

#include "core/releases.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

struct PackageRecord {
  std::string version;
  std::string path;
  std::string name{};  // only from dpkg
};
using PackageRecords = std::vector<PackageRecord>;

// Each is named NAME-VERSION-BUILD.json.
PackageRecords conda_records(const FileSearch& files, const std::string& root) {
  PackageRecords records;
  for (const std::string& path : files.find_paths(root, "conda-meta/hip-*.json")) {
    const Strings fields = split(file_name(path), '-');
    if (is_member({"hip-runtime-amd", "hip-devel", "hip"}, join({fields.begin(), fields.end() - 2}, "-")))
      records.push_back({fields[fields.size() - 2], path});
  }
  return records;
}

std::string_view dpkg_field(std::string_view paragraph, std::string_view name) {
  while (!paragraph.empty()) {
    if (std::string_view line = consume_line(paragraph); consume(line, name)) return trim(line);
  }
  return {};
}

// 6.4.3 for 1:6.4.3-5, and for 7.0.2+really6.4.3-1, which is how Debian goes back to an older release.
std::string upstream_version(std::string_view version) {
  for (const std::string_view before : {":", "really"}) {
    if (const auto at = version.find(before); at != std::string_view::npos) version.remove_prefix(at + before.size());
  }
  return std::string(trim(version, ".-"));
}

// An image with no dpkg in it has a file for each package in status.d.
PackageRecords dpkg_records(const FileSearch& files, const std::string& root) {
  if (file_name(root) != "usr") return {};
  const std::string folder = join_path(parent_path(root), "var/lib/dpkg");
  Strings paths = files.find_paths(folder, "status.d/libamdhip64-*");
  paths.insert(paths.begin(), join_path(folder, "status"));
  PackageRecords records;
  for (const std::string& path : paths) {
    const std::string status = "\n" + files.bytes_of(path, limits::tool_output_bytes);
    constexpr std::string_view heading = "\nPackage: libamdhip64-";
    for (auto at = status.find(heading); at != std::string::npos; at = status.find(heading, at + 1)) {
      const std::string_view paragraph = std::string_view(status).substr(at, status.find("\n\n", at) - at);
      const std::string_view state = dpkg_field(paragraph, "Status:");
      const bool is_removed = ends_with(state, "config-files") || ends_with(state, "-installed");
      if (!is_removed && !ends_with(dpkg_field(paragraph, "Package:"), "-doc"))
        records.push_back({upstream_version(dpkg_field(paragraph, "Version:")), path,
                           std::string(dpkg_field(paragraph, "Package:"))});
    }
  }
  return records;
}

}  // namespace

std::optional<KnownVersion> rocm_in_package_record(const FileSearch& files, const std::string& root,
                                                   const Version& hip) {
  PackageRecords records = conda_records(files, root);
  append(records, dpkg_records(files, root));
  for (const PackageRecord& record : records) {
    const auto rocm = parse_version(record.version);
    if (rocm && could_have_shipped(*rocm, hip)) return KnownVersion{*rocm, record.path};
  }
  return std::nullopt;
}

// The patches came in 5.2.3-11, after Debian 12, and stopped working with HIP 6.
bool has_debian_fallbacks(const FileSearch& files, const std::string& library) {
  if (!starts_with(file_name(library), "libamdhip64.so.5")) return false;
  const std::string folder = parent_path(parent_path(library));
  const auto is_patched = [](const PackageRecord& record) {
    const auto version = parse_version(record.version);
    std::string_view revision = std::string_view(record.version).substr(record.version.rfind('-') + 1);
    return record.name == "libamdhip64-5" && version &&
           (Version{5, 2, 3} < *version || parse_unsigned(consume_digits(revision)).value_or(0) >= 11);
  };
  return file_name(folder) == "lib" && any_of(dpkg_records(files, parent_path(folder)), is_patched);
}

}  // namespace rocmprobe
