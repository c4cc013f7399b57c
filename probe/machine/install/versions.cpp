#include "machine/install/versions.hpp"

#include "core/releases.hpp"
#include "host/fault.hpp"
#include "host/path.hpp"
#include "machine/install/package_records.hpp"
#include "machine/install/version_files.hpp"
#include "machine/install/version_text.hpp"

namespace rocmprobe {
namespace {

// Only its folder's name states ROCm's version, and that hides the patch. Its HIP has a patch that no Linux release
// has, but up to 7.2 the same major and minor version.
std::optional<KnownVersion> rocm_of_windows_sdk(const std::string& root, const Version& hip) {
  const Version release{hip.major, hip.minor, 0, false};
  if (file_name(root) == to_string(hip, 2)) return KnownVersion{release, root};
  // The HIP of ROCm 7.9 and 7.10 has these numbers too, with a date for its patch.
  constexpr unsigned first_patch_of_an_sdk = 40000;
  const bool is_in_step = hip.major < 7 || (compare(hip, {7, 2}, 2) <= 0 && hip.patch >= first_patch_of_an_sdk);
  return is_in_step ? std::optional(KnownVersion{release, std::string(source_inferred)}) : std::nullopt;
}

std::optional<KnownVersion> rocm_from_hip(const FileSearch& files, const Install& install, Findings& findings) {
  const auto hip = read_first_version(files, install_parts(install), Component::hip, findings);
  if (!hip) return std::nullopt;
  if (os_of(files.machine()) == Os::windows) return rocm_of_windows_sdk(install.root, hip->version);
  for (const std::string& part : install_parts(install)) {
    for (const std::string& folder : library_folders(files, part)) {
      const std::string library = hip_library_in(files, folder).value_or("");
      const auto built_for = version_in_library_name(file_name(library), Component::hip);
      const auto rocm = rocm_in_hip_library_name(file_name(library));
      if (rocm && built_for && compare(*built_for, hip->version, 2) == 0) return KnownVersion{*rocm, library};
    }
    if (auto recorded = rocm_in_package_record(files, part, hip->version)) return recorded;
  }
  const auto inferred = infer_rocm(hip->version);
  if (!inferred) return std::nullopt;
  return KnownVersion{*inferred, std::string(source_inferred)};
}

void check_claim(const Machine& machine, const Install& install, VersionAnswer& rocm) {
  const std::string name(source_claimed);
  const std::string text = variable_text(machine, name);
  if (text.empty()) return;
  const auto claimed = parse_version(text);
  if (!claimed) {
    rocm.findings.push_back(warning(Code::version_claim_malformed,
                                    name + " is " + in_quotes(text) + ", which is not a version, so it is ignored",
                                    "write it as 7.0 or 7.0.2, or unset it", name));
  } else if (!rocm.known) {
    if (!install.failure) rocm.known = {*claimed, name};
  } else if (compare(*claimed, rocm.known->version, 2) != 0) {
    rocm.findings.push_back(
        warning(Code::version_claim_false,
                name + " says " + in_quotes(text) + ", but this is " + describe(Component::rocm, rocm.known->version),
                "correct " + name + ", or set ROCM_PATH to a " + describe(Component::rocm, *claimed, 2) + " install",
                rocm.known->source));
  }
}

std::string assume_option(Component component) {
  return "--assume-" + lower(component_name(component)) + " (ROCMPROBE_ASSUME_" + row_of(component).prefix + ")";
}

}  // namespace

VersionAnswer find_version(const Machine& machine, const Install& install, Component component,
                           const std::optional<Version>& assumed) {
  Faults faults;
  const FileSearch files(machine, faults);
  VersionAnswer answer;
  answer.known = assumed ? KnownVersion{*assumed, std::string(source_assumed)}
                         : read_first_version(files, install_parts(install), component, answer.findings);
  if (component == Component::rocm) {
    if (!answer.known) answer.known = rocm_from_hip(files, install, answer.findings);
    check_claim(machine, install, answer);
  }
  append(answer.findings, fault_warnings(faults));
  return answer;
}

Finding version_unknown(const Install& install, Component component) {
  if (install.failure) return *install.failure;
  if (install.root.empty()) {
    return undecided(Code::install_not_found, "no ROCm install was found; looked at " + join(install.looked, ", "),
                     "install ROCm, or set ROCM_PATH to where it is");
  }
  const std::string name = component_name(component);
  const Os os = has_drive(install.root) ? Os::windows : Os::gnu_linux;
  const std::string install_it = os == Os::windows ? "" : std::string("install ") + row_of(component).package + ", ";
  return undecided(
      Code::version_unknown,
      "the " + name + " version is unknown; looked in " + in_words(install_parts(install)) + " for " +
          version_file_names(os, component),
      install_it + "set ROCM_PATH to a complete install, or state the version with " + assume_option(component));
}

Message unstated_patch_fix(Component component, const KnownVersion& known) {
  const std::string package = component == Component::rocm ? "rocm-core" : "HIP's headers";
  const std::string install_it = has_drive(known.source) ? "" : "install " + package + ", ";
  return (known.source == source_assumed ? "" : install_it + "ask for major.minor only, or ") +
         "give all three numbers to " + assume_option(component);
}

}  // namespace rocmprobe
