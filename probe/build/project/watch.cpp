#include "build/project/watch.hpp"

#include "build/project/differences.hpp"
#include "build/project/doubts.hpp"
#include "core/target_list.hpp"
#include "host/glob.hpp"

namespace rocmprobe {
namespace {

// Targets that lack the same, for the same reason, have one finding.
struct SharedLack {
  Strings lacking;
  Strings built;
  std::string from;
  bool is_exempt;
  Strings targets{};
};

// As an audit of the built file would judge it.
Strings lacking_in(const Compile& compile, const Expectation& expected) {
  TargetIds built;
  for (const std::string& written : compile.archs) {
    for (const std::string& arch : written == native_target ? expected.native : Strings{written}) {
      if (const auto id = read_target_id(arch)) built.push_back(*id);
    }
  }
  Strings lacking;
  for (const TargetId& id : expected.archs) {
    if (!any_loads_on(built, id) && !is_member(compile.archs, to_string(id))) lacking.push_back(to_string(id));
  }
  return lacking;
}

Finding explain_lack(const SharedLack& lack, const Expectation& expected) {
  const std::string message =
      "the GPU code of " + targets_in_words(lack.targets) + " lacks " + in_words(lack.lacking) + ", which " +
      expected.origin + " asks for: it is " +
      (lack.built.empty() ? "left to the compiler's default" : "built for " + in_words(lack.built));
  if (lack.is_exempt)
    return note(Code::expected_not_built, message, "nothing: ROCMPROBE_EXEMPT allows that", lack.from);
  return unmet(Code::expected_not_built, message,
               "find the variable from which this project takes its architectures, and set it in a new build folder; "
               "or, to accept this, name the target in ROCMPROBE_EXEMPT",
               lack.from);
}

}  // namespace

Findings judge_expectation(const std::vector<TargetCompiles>& all, const Expectation& expected) {
  std::vector<SharedLack> lacks;
  Strings built_nowhere = to_strings(expected.archs);
  Findings findings;
  for (const TargetCompiles& own : all) {
    const std::string& name = own.target->name;
    const bool is_exempt =
        any_of(expected.exempt, [&name](const std::string& glob) { return matches_glob(name, glob); });
    const auto lacks_any = [&expected](const Compile& compile) { return !lacking_in(compile, expected).empty(); };
    for (Finding doubt : is_exempt ? Findings{} : doubts_about(own, lacks_any)) {
      doubt.fix =
          "name the target in ROCMPROBE_EXEMPT, and check its built file with `rocmprobe audit`; or " + doubt.fix;
      add_once(findings, doubt);
    }
    for (const Compile& compile : own.compiles) {
      const SharedLack lack{lacking_in(compile, expected), compile.archs, in_words(compile.origins), is_exempt};
      erase_where(built_nowhere, [&lack](const std::string& arch) { return !is_member(lack.lacking, arch); });
      if (lack.lacking.empty()) continue;
      const auto is_alike = [&lack](const SharedLack& other) {
        return other.built == lack.built && other.from == lack.from && other.is_exempt == lack.is_exempt;
      };
      Strings& targets = find_or_add(lacks, is_alike, lack).targets;
      if (targets.empty() || targets.back() != name) targets.push_back(name);
    }
  }
  for (const SharedLack& lack : lacks) findings.push_back(explain_lack(lack, expected));
  if (!built_nowhere.empty() && exit_status(findings) == Exit::yes) {
    findings.push_back(unmet(
        Code::expected_not_built,
        "nothing at all is built for " + in_words(built_nowhere) + ": every HIP target is exempt, and lacks that",
        "tell the project to build that, and name in ROCMPROBE_EXEMPT only the targets that are meant for some GPUs",
        expected.origin));
  }
  return findings;
}

}  // namespace rocmprobe
