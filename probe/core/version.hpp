#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rocmprobe {

// ROCm and HIP have separate versions: ROCm 10.1 ships HIP 7.16.
enum class Component { rocm, hip };

struct ComponentRow {
  Component id;
  const char* name;
  const char* prefix;          // of its keys, macros and variables
  const char* package;         // what to install for a file that states its version
  std::uint32_t minor_weight;  // in the version as one number
};
inline constexpr ComponentRow component_table[] = {{Component::rocm, "ROCm", "ROCM", "rocm-core", 100},
                                                   {Component::hip, "HIP", "HIP", "HIP", 100'000}};

inline const ComponentRow& row_of(Component component) { return component_table[static_cast<std::size_t>(component)]; }

struct Version {
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
  std::uint32_t patch = 0;
  bool is_patch_stated = true;  // if not, `patch` is the lowest that fits, and may decide nothing
};

// A version and where it came from: a file, or one of the three below.
struct KnownVersion {
  Version version;
  std::string source;
};

inline constexpr std::string_view source_inferred = "inferred";
inline constexpr std::string_view source_assumed = "assumed";
inline constexpr std::string_view source_claimed = "BUILD_ROCM_VERSION";

// Below, at or above zero as `a` is older than, equal to or newer than `b` in their first `parts` numbers.
int compare(const Version& a, const Version& b, int parts = 3);
inline bool operator==(const Version& a, const Version& b) { return compare(a, b) == 0; }
inline bool operator<(const Version& a, const Version& b) { return compare(a, b) < 0; }

struct WrittenVersion {
  Version version;
  int parts = 0;  // how many of the three numbers were written
};

// Removes up to three dotted numbers from the front of `text`.
std::optional<WrittenVersion> consume_version(std::string_view& text);
// A library's version may begin with 0, and ROCm's and HIP's may not.
enum class Numbering { release, library };

// A whole version such as 7.2, 6.0.0-66 or 7.10.0rc2. The suffix is dropped, and a missing part is 0.
std::optional<Version> parse_version(std::string_view text, Numbering numbering = Numbering::release);

std::string to_string(const Version& version, int parts = 3);
inline std::string component_name(Component component) { return row_of(component).name; }
// "HIP 6.4.43484".
std::string describe(Component component, const Version& version, int parts = 3);

// ROCM_VERSION and HIP_VERSION as C code knows them: 70204 and 70253211. Nothing if a part has too many digits, so that
// the number would be another version's.
std::optional<std::uint64_t> version_int(Component component, const Version& version);
Version version_from_int(Component component, std::uint32_t number);

}  // namespace rocmprobe
