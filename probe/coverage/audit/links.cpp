#include "coverage/audit/links.hpp"

#include "core/hip_abi.hpp"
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

// Packages are installed together, unless both have the file: then they are two builds of it.
const RocmFile* shipped_for(const Inventory& inventory, const ShippedFile& user, const std::string& library) {
  const std::string plain_name = without_versions(own_name_of(user));
  return first_of(inventory.rocm_files, [&](const RocmFile& shipped) {
    const auto is_other_build = [&](const HipUser& other) {
      return shipment_of(other.file) == shipment_of(shipped.file) &&
             without_versions(own_name_of(other.file)) == plain_name;
    };
    return lower(own_name_of(shipped.file)) == lower(file_name(library)) &&
           (shipment_of(shipped.file) == shipment_of(user) || none_of(inventory.hip_users, is_other_build));
  });
}

// As bitsandbytes has a library for each ROCm, and picks one as it runs.
std::pair<Shipment, std::string> alternatives_key(const ShippedFile& file) {
  return {shipment_of(file), without_rocm_version(file.path)};
}

Finding link_finding(const std::string& file, const UnmetLink& link, const Runtime& runtime, const Version& hip,
                     const Strings& gpus) {
  const bool is_sure = link.truth == Truth::no;
  const std::string cause =
      "needs " + link.need + ", which " + describe_hip(hip) + (is_sure ? " does" : " may") + " not have";
  const std::string fix = "build it with " + describe(Component::hip, hip, 2) + ", or " +
                          (gpus.empty() ? "require" : "set ROCM_PATH to") + " the ROCm that it was built with";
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
  std::set<std::pair<Shipment, std::string>> served;
  for (const HipUser& user : inventory.hip_users) {
    if (!user.links.problem && unmet_links(user, hip).empty()) served.insert(alternatives_key(user.file));
  }
  for (const HipUser& user : inventory.hip_users) {
    if (served.count(alternatives_key(user.file)) > 0) continue;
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

LinkReview review_links(const Inventory& inventory, const Question& question) {
  LinkReview review;
  for (const HipUser& user : inventory.hip_users) {
    const auto& problem = user.links.problem;
    if (!problem) continue;
    const std::string& name = user.file.name;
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
