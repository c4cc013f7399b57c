#include "machine/keys.hpp"

#include "core/arch.hpp"

namespace rocmprobe {
namespace {

template <Component component>
Finding why_no_version(const Survey& survey) {
  return version_unknown(survey.install(), component);
}

template <Component component>
Finding why_no_number(const Survey& survey) {
  const auto& known = survey.version(component).known;
  if (!known) return why_no_version<component>(survey);
  const std::string key = row_of(component).prefix + std::string("_VERSION");
  return undecided(
      Code::value_unknown,
      describe(component, known->version) + " does not fit in " + key + "_INT, where it would read as another version",
      "compare " + key + " or its parts", known->source);
}

Finding why_no_hip_patch(const Survey& survey) {
  const auto& known = survey.version(Component::hip).known;
  if (!known) return why_no_version<Component::hip>(survey);
  return undecided(Code::value_unknown,
                   "nothing states the patch number of " + describe(Component::hip, known->version, 2),
                   unstated_patch_fix(Component::hip, *known), known->source);
}

Finding why_no_compiler(const Survey& survey) {
  if (const auto& failure = survey.toolchain().failure) return at_level(*failure, Level::error);
  if (survey.install().root.empty()) return why_no_version<Component::hip>(survey);
  return undecided(
      Code::compiler_not_found,
      "no HIP compiler was found; looked at HIPCXX and HIP_CLANG_PATH, and for clang++ in " + survey.install().root,
      "install ROCm's compiler (rocm-llvm, or hipcc on Debian), or set HIPCXX to it");
}

Finding why_no_bitcode(const Survey& survey) {
  if (survey.toolchain().failure) return why_no_compiler(survey);
  if (const auto named = named_device_libraries(survey.machine())) {
    return undecided(Code::value_unknown,
                     named->setting + " names " + in_quotes(named->folder) + ", and no such folder was found",
                     "correct it, or leave it out to use the install's own device libraries", named->setting);
  }
  if (survey.install().root.empty()) return why_no_version<Component::hip>(survey);
  return undecided(
      Code::value_unknown,
      "no device libraries were found; looked for amdgcn/bitcode in " + survey.install().root +
          ", and beside the compiler",
      "install " + row_of(os_of(survey.machine())).device_libraries + ", or set HIP_DEVICE_LIB_PATH to their folder");
}

Finding why_no_runtime(const Survey& survey) { return at_level(survey.runtime().findings.back(), Level::error); }
Finding why_no_devices(const Survey& survey) { return at_level(why_none(survey.devices()), Level::error); }

constexpr KeyGroup root_keys{scope::install, why_no_version<Component::hip>};
constexpr KeyGroup compiler_keys{scope::toolchain, why_no_compiler};
constexpr KeyGroup bitcode_keys{scope::toolchain, why_no_bitcode};
constexpr KeyGroup rocm_keys{scope::rocm, why_no_version<Component::rocm>};
constexpr KeyGroup hip_keys{scope::hip, why_no_version<Component::hip>};
constexpr KeyGroup rocm_number_keys{scope::rocm, why_no_number<Component::rocm>};
constexpr KeyGroup hip_number_keys{scope::hip, why_no_number<Component::hip>};
constexpr KeyGroup hip_patch_keys{scope::hip, why_no_hip_patch};
constexpr KeyGroup runtime_keys{scope::runtime, why_no_runtime};
constexpr KeyGroup device_keys{scope::device_list, why_no_devices};

Items install_root(const Survey& survey) { return text_items(survey.install().root); }
Items compiler_path(const Survey& survey) { return text_items(survey.toolchain().compiler); }

// The choice of the folder depends on the compiler, so a wrong setting for that leaves it unknown.
Items bitcode_folder(const Survey& survey) {
  const Toolchain& toolchain = survey.toolchain();
  return text_items(toolchain.has_device_libraries && !toolchain.failure ? toolchain.device_libraries : "");
}

Items runtime_version(const Survey& survey) {
  const auto& version = survey.runtime().version;
  return text_items(version ? to_string(*version) : "");
}

template <Component component, Strings (*show)(Component, const KnownVersion&)>
Items of_version(const Survey& survey) {
  const auto& known = survey.version(component).known;
  return known ? Items(show(component, *known)) : std::nullopt;
}

Strings whole_version(Component /*component*/, const KnownVersion& known) { return {to_string(known.version)}; }
Strings version_parts(Component /*component*/, const KnownVersion& known) {
  return split(to_string(known.version), '.');
}
Strings version_source(Component /*component*/, const KnownVersion& known) { return {known.source}; }

template <std::size_t index>
Strings version_part(Component component, const KnownVersion& known) {
  return {version_parts(component, known)[index]};
}

template <Component component>
Items version_as_number(const Survey& survey) {
  const auto& known = survey.version(component).known;
  const auto number = known ? version_int(component, known->version) : std::nullopt;
  return text_items(number ? std::to_string(*number) : "");
}

// The lowest ROCm patch that fits is a real release's. For HIP it would be 0, which no build has.
Items hip_patch(const Survey& survey) {
  const auto& known = survey.version(Component::hip).known;
  const bool is_given = known && (known->version.is_patch_stated || known->source == source_assumed);
  return text_items(is_given ? std::to_string(known->version.patch) : "");
}

template <Strings (*show)(const Devices&)>
Items of_devices(const Survey& survey) {
  return is_known(survey.devices().status) ? Items(show(survey.devices())) : std::nullopt;
}

Items device_status(const Survey& survey) { return text_items(status_name(survey.devices().status)); }
Strings device_count(const Devices& devices) { return {std::to_string(visible_devices(devices).size())}; }
Strings device_fp8(const Devices& devices) { return {fp8_name(fp8_of_all(visible_archs(devices)))}; }

constexpr SurveyKey survey_keys[] = {
    {"ROCM_ROOT", ValueType::text, root_keys, install_root},
    {"HIP_COMPILER_PATH", ValueType::text, compiler_keys, compiler_path},
    {"HIP_BITCODE_DIR", ValueType::text, bitcode_keys, bitcode_folder},
    {"ROCM_VERSION", ValueType::text, rocm_keys, of_version<Component::rocm, whole_version>},
    {"ROCM_VERSION_MAJOR", ValueType::number, rocm_keys, of_version<Component::rocm, version_part<0>>},
    {"ROCM_VERSION_MINOR", ValueType::number, rocm_keys, of_version<Component::rocm, version_part<1>>},
    {"ROCM_VERSION_PATCH", ValueType::number, rocm_keys, of_version<Component::rocm, version_part<2>>},
    {"ROCM_VERSION_ARR", ValueType::numbers, rocm_keys, of_version<Component::rocm, version_parts>},
    {"ROCM_VERSION_INT", ValueType::number, rocm_number_keys, version_as_number<Component::rocm>},
    {"ROCM_VERSION_SOURCE", ValueType::text, rocm_keys, of_version<Component::rocm, version_source>},
    {"HIP_VERSION", ValueType::text, hip_keys, of_version<Component::hip, whole_version>},
    {"HIP_VERSION_MAJOR", ValueType::number, hip_keys, of_version<Component::hip, version_part<0>>},
    {"HIP_VERSION_MINOR", ValueType::number, hip_keys, of_version<Component::hip, version_part<1>>},
    {"HIP_VERSION_PATCH", ValueType::number, hip_patch_keys, hip_patch},
    {"HIP_VERSION_ARR", ValueType::numbers, hip_keys, of_version<Component::hip, version_parts>},
    {"HIP_VERSION_INT", ValueType::number, hip_number_keys, version_as_number<Component::hip>},
    {"HIP_VERSION_SOURCE", ValueType::text, hip_keys, of_version<Component::hip, version_source>},
    {"HIP_RUNTIME_VERSION", ValueType::text, runtime_keys, runtime_version},
    {"DEVICE_STATUS", ValueType::text, device_keys, device_status},
    {"DEVICE_COUNT", ValueType::number, device_keys, of_devices<device_count>},
    {"DEVICE_ARCHS", ValueType::texts, device_keys, of_devices<visible_archs>},
    {"DEVICE_FP8", ValueType::text, device_keys, of_devices<device_fp8>},
};

}  // namespace

const SurveyKey* find_survey_key(std::string_view name) {
  return first_of(survey_keys, [name](const SurveyKey& key) { return key.name == name; });
}

Strings survey_key_names() {
  Strings names;
  for (const SurveyKey& key : survey_keys) names.emplace_back(key.name);
  return names;
}

Values survey_values(const Survey& survey) {
  Values values;
  for (const SurveyKey& key : survey_keys) values.push_back({key.name, key.type, key.read(survey)});
  return values;
}

}  // namespace rocmprobe
