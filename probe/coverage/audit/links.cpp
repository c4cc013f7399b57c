#include "coverage/audit/links.hpp"

#include "artifacts/file_names.hpp"
#include "core/hip_abi.hpp"
#include "core/package_names.hpp"
#include "coverage/alternatives.hpp"
#include "coverage/audit/pairing.hpp"
#include "coverage/findings/lacks.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

struct UnmetLink {
  std::string library;
  std::string need;
  Truth truth;
};

std::vector<UnmetLink> unmet_links(const HipUser& user, const Version& hip) {
  std::vector<UnmetLink> all;
  for (const auto& [library, versions] : user.links.needed) {
    const Truth has_it = hip_has_library(library, hip);
    Strings lacking = versions;
    erase_where(lacking, [&hip](const std::string& version) { return hip_has_symbol_version(version, hip); });
    if (has_it != Truth::yes) {
      all.push_back({library, printable(library), has_it});
    } else if (!lacking.empty()) {
      all.push_back({library, printable(in_words(lacking) + " of " + library), Truth::no});
    }
  }
  return all;
}

std::string own_name_of(const ShippedFile& file) { return file.name.substr(file.name.find_last_of("/!") + 1); }

// Its name alone does not make it a library. A link, or a file that was left out, is taken for one unless all the
// files that it may lead to are something else.
bool is_real_library(const Inventory& inventory, const RocmFile& shipped) {
  const auto is_binary = [&inventory](const RocmFile& one) {
    const auto is_it = [&one](const auto& file) { return file.name == one.file.name; };
    return any_of(inventory.host_only_files, is_it) || any_of(inventory.binaries, is_it);
  };
  if (shipped.is_judged) return is_binary(shipped);
  std::vector<RocmFile> targets = inventory.rocm_files;
  erase_where(targets, [&shipped](const RocmFile& other) {
    return !other.is_judged || shipment_of(other.file) != shipment_of(shipped.file) ||
           !starts_with(own_name_of(other.file), own_name_of(shipped.file));
  });
  return targets.empty() || any_of(targets, is_binary);
}

std::optional<PackageName> name_of_package_with(const Inventory& inventory, const ShippedFile& file) {
  const Package* package =
      first_of(inventory.packages, [&file](const Package& one) { return one.shipment == shipment_of(file); });
  return package != nullptr ? package_name_of(package->name) : std::nullopt;
}

// A package manager puts its packages in one place. Any other package serves only its own project, and what is in it.
bool may_be_installed_with(const Inventory& inventory, const ShippedFile& library, const ShippedFile& user) {
  const auto theirs = name_of_package_with(inventory, library);
  if (!theirs || (library.root == user.root && starts_with(user.path, shipment_of(library).second))) return true;
  const auto own = name_of_package_with(inventory, user);
  return own && ((!own->manager.empty() && own->manager == theirs->manager) || are_of_one_project(*own, *theirs));
}

// As rocm6/ is to rocm7/, where each has a build of the DLL.
bool is_beside_other_build(const Inventory& inventory, const ShippedFile& library, const ShippedFile& user) {
  const auto folder_of = [](const ShippedFile& file) { return file.name.substr(0, file.name.find_last_of("/!") + 1); };
  if (!has_windows_name(user.name) || starts_with(folder_of(user), folder_of(library))) return false;
  return any_of(inventory.hip_users, [&](const HipUser& other) {
    return folder_of(other.file) == folder_of(library) && lower(own_name_of(other.file)) == lower(own_name_of(user));
  });
}

// Two packages that both have the file are two builds of it, and lend each other nothing.
const RocmFile* shipped_for(const Inventory& inventory, const ShippedFile& user, const std::string& library) {
  const std::string role = role_of_binary(user.name);
  return first_of(inventory.rocm_files, [&](const RocmFile& shipped) {
    const auto is_other_build = [&](const HipUser& other) {
      return shipment_of(other.file) == shipment_of(shipped.file) && role_of_binary(other.file.name) == role;
    };
    if (lower(own_name_of(shipped.file)) != lower(file_name(library)) || !is_real_library(inventory, shipped))
      return false;
    if (is_beside_other_build(inventory, shipped.file, user)) return false;
    return shipment_of(shipped.file) == shipment_of(user) ||
           (may_be_installed_with(inventory, shipped.file, user) && none_of(inventory.hip_users, is_other_build));
  });
}

Finding link_finding(const std::string& file, const UnmetLink& link, const Runtime& runtime, const Version& hip,
                     const Strings& gpus) {
  const bool is_sure = link.truth == Truth::no;
  const std::string cause =
      "needs " + link.need + ", which " + describe_hip(hip) + (is_sure ? " does" : " may") + " not have";
  const std::string fix = "build it with " + describe(Component::hip, hip, 2) + ", or " +
                          (gpus.empty() ? "tell its users to install" : "set ROCM_PATH to") +
                          " the ROCm that it was built with";
  return about_file((is_sure ? unmet : undecided)(Code::hip_link_unmet, file + " " + cause, fix, runtime.source), file,
                    gpus, cause);
}

Finding other_hip_finding(const std::string& file, const UnmetLink& link, const Version& hip, const Strings& gpus) {
  const std::string cause =
      "needs " + link.need + ", which may come from another HIP here than the install's " + describe_hip(hip);
  return about_file(
      undecided(Code::hip_link_unmet, file + " " + cause,
                "ask `rocmprobe runs`, which follows the loader, or set ROCM_PATH to the ROCm that it was built with"),
      file, gpus, cause);
}

// `gpus` and `installed` are empty for a HIP that is only named.
void review_with(const Inventory& inventory, const Runtime& runtime, const Strings& gpus, const Strings& installed,
                 LinkReview& review) {
  if (!runtime.hip) return;
  const Version hip = *runtime.hip;
  const std::set<std::string> for_others = files_for_other_hips(inventory, hip);
  for (const HipUser& user : inventory.hip_users) {
    if (for_others.count(user.file.name) > 0) continue;
    for (const UnmetLink& link : unmet_links(user, hip)) {
      if (const RocmFile* own = shipped_for(inventory, user.file, link.library)) {
        add_once(review.findings,
                 about_file(note(Code::hip_link_unmet,
                                 own->file.name + " comes with the files that link it, so they do not need " +
                                     describe_hip(hip) + " to have it",
                                 "nothing; `rocmprobe runs` checks that they find it, and goes by its version"),
                            own->file.name));
        continue;
      }
      const std::string& name = user.file.name;
      const bool is_elsewhere = is_member(installed, link.library) && hip_has_library(link.library, hip) != Truth::yes;
      review.gaps.push_back({name, link.need, is_elsewhere ? Truth::unknown : link.truth});
      review.findings.push_back(is_elsewhere ? other_hip_finding(name, link, hip, gpus)
                                             : link_finding(name, link, runtime, hip, gpus));
    }
  }
}

}  // namespace

Findings unshipped_dll_warnings(const Inventory& inventory, const Strings& ignored) {
  std::map<std::pair<Shipment, std::string>, std::pair<std::string, Strings>> lacks;  // the DLL, and its users
  for (const HipUser& user : inventory.hip_users) {
    if (user.file.path.empty()) continue;  // a file by itself is no release
    for (const std::string& dll : user.links.rocm_dlls) {
      if (is_hip_runtime(dll) || is_ignored(ignored, "", dll) || shipped_for(inventory, user.file, dll) != nullptr)
        continue;
      auto& [name, users] = lacks[{shipment_of(user.file), lower(dll)}];
      name = printable(dll);
      users.push_back(user.file.name);
    }
  }
  Findings warnings;
  for (const auto& lack : lacks) {
    const auto& [dll, users] = lack.second;
    warnings.push_back(
        about_file(warning(Code::library_missing,
                           in_words(first_few(users, 3)) + (users.size() > 1 ? " import " : " imports ") + dll +
                               ", which is not shipped, and which the display driver does not bring",
                           "ship it beside the program; if users get it from ROCm's SDK, give --ignore " + dll),
                   users[0]));
  }
  return warnings;
}

LinkReview review_links(const Inventory& inventory, const Question& question) {
  LinkReview review;
  for (const HipUser& user : inventory.hip_users) {
    const auto& problem = user.links.problem;
    if (!problem) continue;
    const std::string& name = user.file.name;
    if (question.for_hip.empty() && question.devices.empty()) {
      review.findings.push_back(about_file(warning(Code::file_passed_over, name + " " + problem->problem, problem->fix),
                                           name, {}, problem->problem));
      continue;
    }
    review.gaps.push_back({name, "the HIP that it links", Truth::unknown});
    review.findings.push_back(about_file(undecided(Code::file_unreadable, name + " " + problem->problem, problem->fix),
                                         name, {}, problem->problem));
  }
  Strings gpus;
  for (const Device& device : question.devices) add_distinct(gpus, to_string(device.id));
  if (!gpus.empty() && !question.hip_libraries.empty())
    review_with(inventory, question.runtimes[0], gpus, question.hip_libraries, review);
  for (const Version& hip : question.for_hip) review_with(inventory, {hip, "--for-hip"}, {}, {}, review);
  return review;
}

}  // namespace rocmprobe
