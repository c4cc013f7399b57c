#include "build/targets/other_tools.hpp"

#include "core/limits.hpp"

namespace rocmprobe {
namespace {

// Composable Kernel and AITER; hipcc and HCC; TensorFlow and JAX.
constexpr const char* other_tools_variables[] = {"GPU_ARCHS", "HCC_AMDGPU_TARGET", "TF_ROCM_AMDGPU_TARGETS"};

// CUDA projects have a GPU_ARCHS too, so what is no AMD name is left alone.
TargetList targets_in_variable(const Machine& machine, const std::string& name) {
  TargetList list;
  for (const std::string& word : words(variable_text(machine, name), list_separators)) {
    if (list.size() > limits::entries) break;
    try {
      append(list, parse_target_list(word, name));
    } catch (const Refusal&) {
      continue;
    }
  }
  return list;
}

}  // namespace

bool other_tools_ask_for_native(const Machine& machine) {
  const auto names_native = [&machine](const char* name) { return has_native(targets_in_variable(machine, name)); };
  return any_of(other_tools_variables, names_native);
}

Findings other_tools_warnings(const Survey& survey, const TargetQuery& query, const TargetIds& requested) {
  Findings findings;
  for (const std::string name : other_tools_variables) {
    if (name == query.setting) continue;
    Strings missing;
    for (const TargetId& id : targets_named_by(survey, targets_in_variable(survey.machine(), name))) {
      if (!any_loads_on(requested, id)) missing.push_back(to_string(id));
    }
    if (missing.empty()) continue;
    findings.push_back(warning(Code::setting_ignored,
                               name + " names " + in_words(missing) +
                                   (missing.size() == 1 ? ", which is" : ", which are") +
                                   " not built: that variable is another tool's, and does not choose the targets",
                               "give the targets with " + setting_to_advise(query) + ", or unset " + name, name));
  }
  return findings;
}

}  // namespace rocmprobe
