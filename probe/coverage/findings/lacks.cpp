#include "coverage/findings/lacks.hpp"

#include "host/path.hpp"

namespace rocmprobe {
namespace {

std::string gap_called(const Fit& fit, const std::string& name) {
  const Holding& holding = fit.holding;
  if (fit.needs_xnack) return name + " with xnack off, which is the default";
  if (fit.lack == Lack::file_named_for_it) return name + " in a file that is named for it";
  if (holding.is_only_embedded) return name + " in its own kernels";
  if (holding.cover != Cover::partial) return name;
  return name + " in " + std::to_string(holding.all_bundles - holding.bundles) + " of its " +
         counted(holding.all_bundles, "bundle");
}

}  // namespace

std::string gap_in_words(const Fit& fit) { return gap_called(fit, to_string(fit.gpu)); }

std::string lack_in_words(const Fit& fit, const std::string& gpu) {
  if (!fit.folder) {
    // Its features are worth naming only where they are the cause.
    const bool names_features = fit.holding.cover != Cover::partial && fit.has_processor;
    return "has no " + gap_called(fit, names_features ? to_string(fit.gpu) : fit.gpu.processor);
  }
  const FolderFit& folder = *fit.folder;
  if (folder.lack == FolderFit::unread)
    return "has kernels that cannot be judged: " + join_path(folder.name, folder.file);
  return (serves(folder) == Truth::yes ? "lacks some kernels for " : "has no kernels for ") + gpu + " in " +
         folder.name;
}

std::string folder_lack_in_words(const FolderFit& fit, const TargetId& gpu) {
  const std::string others =
      (fit.more_files > 0 ? " and " + counted(fit.more_files, "more file") : "") + ", which the index names";
  switch (fit.lack) {
    case FolderFit::source_kernels:
      return "it has no Kernels.so-000-" + gpu.processor + ".hsaco, which some calls need";
    case FolderFit::folder:
      return "the folder does not exist";
    case FolderFit::subfolder:
      return "it has no subfolder for it";
    case FolderFit::code:
      return "it has an index for it, but no code";
    case FolderFit::part_data:
      return "it lacks " + printable(fit.file) + ".dat" + others;
    case FolderFit::part_code:
      return "it lacks its code for " + printable(fit.file) + others;
    default:
      return "it has no " + fit.file;
  }
}

std::string load_gap_in_words(const LoadGap& gap) {
  const auto& version = gap.runtime.hip;
  const std::string hip = version ? describe_hip(*version) : "HIP";
  const LoadRule rule = gap.loading.rule;
  const std::string holds = (rule == LoadRule::kpack ? "keeps its code in " : "holds ") + describe(rule);
  if (rule == LoadRule::beside_gap)
    return holds + ", at which " + hip + (gap.loading.truth == Truth::no ? " aborts" : " may crash");
  if (gap.loading.truth == Truth::no) return holds + ", which " + hip + " does not load";
  if (rule == LoadRule::spirv) return holds + " in place of GPU code, which " + hip + " may or may not compile";
  return holds + ", and it is not known whether " + hip + " loads that";
}

std::string describe_hip(const Version& hip) { return describe(Component::hip, hip, hip.patch == 0 ? 2 : 3); }

}  // namespace rocmprobe
