#include "build/project/doubts.hpp"

namespace rocmprobe {

Findings doubts_about(const TargetCompiles& own, const std::function<bool(const Compile&)>& is_wrong) {
  Findings doubts;
  const auto doubt = [&doubts](const std::string& subject, const Message& reason, const Message& fix,
                               const std::string& from) {
    add_once(doubts,
             undecided(Code::build_undecided, "cannot tell what " + subject + " built for: " + reason, fix, from));
  };
  const Directory& directory = *own.directory;
  for (const Compile& compile : own.compiles) {
    for (const std::string& file : compile.unread_files) {
      doubt(
          own.target->name + " is", "it takes flags from " + file + ", which cannot be read before the build",
          "give those flags as compile options, or keep the file outside the build tree and name it by its whole path",
          directory.list_file);
    }
  }
  if (!directory.unsure_definitions.empty()) {
    doubt("the targets are", "add_definitions(" + directory.unsure_definitions + ") comes before rocmprobe is found",
          "change the project to call find_package(ROCmProbe) ahead of it", {});
  }
  if (own.compiles.empty() && any_of(own.if_hip, is_wrong)) {
    doubt(own.target->name + " is",
          "CMake does not show whether " + in_words(first_few(own.unread_sources, 3)) + " is HIP, and if so it gets " +
              in_words(own.if_hip[0].archs),
          "change the project to list that file among the target's own sources by its whole path, or to correct its "
          "HIP_ARCHITECTURES",
          directory.list_file);
  }
  return doubts;
}

}  // namespace rocmprobe
