#include "coverage/findings/devices.hpp"

#include "core/arch.hpp"
#include "coverage/findings/lacks.hpp"

namespace rocmprobe {
namespace {

Finding about_gpu(const Finding& finding, const Device& device) {
  return about_file(finding, {}, {to_string(device.id)});
}

std::string obstruction_cause(const DeviceFit& fit, const Runtime& runtime) {
  const Obstruction& obstruction = fit.obstruction;
  const bool is_sure = obstruction.loading.truth == Truth::no;
  const std::string hip = runtime.hip ? describe(Component::hip, *runtime.hip, 2) : "HIP";
  const std::string other = "the " + obstruction.other.processor;
  if (obstruction.loading.rule == LoadRule::three_architectures)
    return hip + (is_sure ? " crashes" : " may crash") + " where it sees GPUs of three architectures or more";
  if (obstruction.loading.rule == LoadRule::shared_across_ecc)
    return "where only some GPUs have ECC on, " + hip + " may give the code of " + fit.file->name + " to just one kind";
  if (obstruction.loading.rule == LoadRule::beside_eager_gap) {
    return "under HIP_ENABLE_DEFERRED_LOADING=0, " + hip + (is_sure ? " ends" : " may end") +
           " the program unless all of " + fit.file->name + " loads on " + other + " too";
  }
  return hip + (is_sure ? " gives" : " may give") + " up on " + fit.file->name +
         ", because that file has no code for " + (obstruction.is_after_other ? "an earlier GPU, " : "a later GPU, ") +
         other + (obstruction.loses_managed_variable ? ", in a bundle with a __managed__ variable" : "");
}

}  // namespace

Finding obstruction_finding(const DeviceFit& fit, const Runtime& runtime, const Device& device, Status status,
                            const std::optional<Message>& mask) {
  const LoadRule rule = fit.obstruction.loading.rule;
  const bool is_about_code = rule != LoadRule::three_architectures && rule != LoadRule::beside_eager_gap &&
                             rule != LoadRule::shared_across_ecc;
  const Message fix =
      (mask ? *mask + "; or " : "") + (is_about_code ? "add the code that the other GPU lacks" : how_to_avoid(rule));
  if (status == Status::warning) {
    const std::string cause = obstruction_in_words(fit.obstruction, device.id);
    return about_file(warning(Code::device_obstructed, fit.file->name + " " + cause, fix), fit.file->name,
                      {to_string(device.id)}, cause);
  }
  const bool is_sure = status == Status::missing;
  const std::string message = "the " + device.id.processor + (is_sure ? " does" : " may") +
                              (is_about_code ? " not run either: " : " not run: ") + obstruction_cause(fit, runtime);
  return about_gpu((is_sure ? unmet : undecided)(Code::device_obstructed, message, fix, {}), device);
}

Finding refused_kernels_finding(const DeviceFit& fit, const Runtime& runtime, const Device& device) {
  const std::string cause = refused_kernels_in_words(fit.kernels, runtime, device.id);
  return about_file(warning(Code::kernels_refused, fit.file->name + " " + cause, how_to_avoid(fit.kernels.rule)),
                    fit.file->name, {to_string(device.id)}, cause);
}

std::optional<Finding> override_finding(const Device& device) {
  const std::string& real = device.physical_arch;
  const std::string& treated = device.id.processor;
  if (real.empty() || real == treated) return std::nullopt;
  const std::string treats = "the runtime treats the " + real + " as " + treated;
  if (!can_stand_in_for(real, treated)) {
    return about_gpu(undecided(Code::override_foreign,
                               treats + ", which is of another generation, so its code may crash or give wrong results",
                               "unset HSA_OVERRIDE_GFX_VERSION, and use code that is built for " + real),
                     device);
  }
  if (has_large_register_file(real) || !has_large_register_file(treated)) return std::nullopt;
  return about_gpu(warning(Code::override_registers, treats + ", which has more registers, so some kernels may fail",
                           "set HSA_OVERRIDE_GFX_VERSION=11.0.2 if the libraries have gfx1102, which has as many"),
                   device);
}

std::optional<Finding> temporary_folder_error(const Runtime& runtime, const Device& device) {
  const auto& folder = runtime.settings.closed_temporary_folder;
  if (!folder || !runtime.hip || !device.index) return std::nullopt;
  const bool is_sure = hip_loads(LoadRule::no_temporary_folder, *runtime.hip) == Truth::no;
  const std::string message = "HIP needs temporary files for its first launch, and " + in_quotes(folder->text) +
                              " is not a folder that can be written";
  return about_gpu((is_sure ? unmet : undecided)(Code::no_temporary_folder, message,
                                                 how_to_avoid(LoadRule::no_temporary_folder), folder->origin),
                   device);
}

}  // namespace rocmprobe
