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
  if (folder.lack == FolderFit::unread) return "has kernels that cannot be judged: " + unread_path(folder);
  return (serves(folder) == Truth::yes ? "lacks some kernels for " : "has no kernels for ") + gpu + " in " +
         folder.name;
}

std::string unread_path(const FolderFit& fit) { return fit.file.empty() ? fit.name : join_path(fit.name, fit.file); }

std::string folder_lack_in_words(const FolderFit& fit, const TargetId& gpu) {
  const std::string others =
      (fit.more_files > 0 ? " and " + counted(fit.more_files, "more file") : "") + ", which the index names";
  switch (fit.lack) {
    case FolderFit::source_kernels:
      return "it has no Kernels.so-000-" + gpu.processor + ".hsaco, which some calls need";
    case FolderFit::shared_code:
      return "its " + fit.file + ", which some calls need, has no code for it";
    case FolderFit::index_below:
      return "it has no " + fit.file + ", and the library enters no subfolder of a folder that its variable names";
    case FolderFit::folder:
      return "the folder does not exist";
    case FolderFit::subfolder:
      return "it has no subfolder with files for it";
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

std::optional<std::string> folder_search_fix(const KernelFolder& folder, const FolderFit& fit) {
  const std::string title(folder.owner->title);
  const std::string variable(folder.owner->folder.variable);
  if (fit.lack == FolderFit::index_below) return "unset " + variable + ", or set it to the GPU's subfolder";
  if (folder.origin == KernelFolder::lost_library) {
    return "set " + variable + " to " + title + "'s own kernel folder: it looks beside itself only if its path has " +
           in_quotes(folder.owner->folder.own_mark) + ", which auditwheel's new name does not";
  }
  if (folder.is_there || variable.empty()) return std::nullopt;
  return "put " + title + "'s kernel folder there; " + variable + " must name it, or be unset";
}

std::string load_gap_in_words(const LoadGap& gap) {
  const auto& version = gap.runtime.hip;
  const std::string hip = version ? describe_hip(*version) : "HIP";
  const LoadRule rule = gap.loading.rule;
  const bool is_sure = gap.loading.truth == Truth::no;
  const std::string holds = "holds " + describe(rule);
  const std::string keeps = "keeps its code in " + describe(rule);
  switch (rule) {
    case LoadRule::beside_gap:
      return holds + ", at which " + hip + (is_sure ? " aborts" : " may crash");
    case LoadRule::beside_managed_gap:
      return holds + (is_sure ? ", so every launch fails" : ", so every launch may fail");
    case LoadRule::beside_eager_gap:
      return holds + (is_sure ? ", which ends" : ", which may end") +
             " the program under HIP_ENABLE_DEFERRED_LOADING=0";
    case LoadRule::forced_spirv:
    case LoadRule::forced_spirv_unbundled:
      return holds + ", which " + hip + (is_sure ? " passes over" : " may pass over for SPIR-V") +
             " under HIP_FORCE_SPIRV_CODEOBJECT";
    case LoadRule::generic_first:
      return holds + ", and " + hip + " may take either";
    case LoadRule::path_with_space:
      return "has " + describe(rule) + ", from which " + hip + (is_sure ? " loads" : " may load") + " no GPU code";
    case LoadRule::kpack_disabled:
      return keeps + ", which ROCM_KPACK_DISABLE turns off";
    case LoadRule::kpack_redirected:
      return keeps + ", and ROCM_KPACK_PATH or ROCM_KPACK_PATH_PREFIX names others than those audited";
    default:
      break;
  }
  const std::string has = rule == LoadRule::kpack ? keeps : holds;
  if (is_sure) return has + ", which " + hip + " does not load";
  if (rule == LoadRule::spirv) return has + " in place of GPU code, which " + hip + " may or may not compile";
  return has + ", and it is not known whether " + hip + " loads that";
}

std::string obstruction_in_words(const Obstruction& obstruction, const TargetId& gpu) {
  const std::string part = obstruction.lost < obstruction.bundles ? " in " + counted(obstruction.lost, "bundle") : "";
  if (obstruction.loading.rule == LoadRule::shared_across_ecc)
    return "may lose its " + gpu.processor + " code" + part + ", since only some GPUs have ECC on";
  return (obstruction.loading.truth == Truth::no ? "loses its " : "may lose its ") + gpu.processor + " code" + part +
         ", for lack of code for the " + obstruction.other.processor +
         (obstruction.is_after_other ? " before that GPU" : " after that GPU");
}

std::string refused_kernels_in_words(const Loading& kernels, const Runtime& runtime, const TargetId& gpu) {
  const std::string has = "has " + describe(kernels.rule);
  if (kernels.rule == LoadRule::hostcall_without_atomics)
    return has + ", which the " + gpu.processor + "'s PCIe link lacks";
  return has + ", at which " + describe_hip(runtime.hip.value_or(Version{})) +
         (kernels.truth == Truth::no ? " crashes" : " may crash");
}

std::string describe_hip(const Version& hip) { return describe(Component::hip, hip, hip.patch == 0 ? 2 : 3); }

}  // namespace rocmprobe
