#include "report/keys.hpp"

#include "core/arch.hpp"

namespace rocmprobe {
namespace {

Value text_value(const std::string& key, const std::string& text) {
  return {key, ValueType::text, text.empty() ? std::nullopt : std::optional(Strings{text})};
}

Value number_value(const std::string& key, std::uint64_t number) {
  return {key, ValueType::number, Strings{std::to_string(number)}};
}

Values known_if(bool known, Values values) {
  for (Value& value : values) {
    if (!known) value.items.reset();
  }
  return values;
}

Values version_values(Component component, const std::optional<KnownVersion>& known) {
  const std::string key = component == Component::rocm ? "ROCM_VERSION" : "HIP_VERSION";
  const auto [version, source] = known.value_or(KnownVersion{});
  return known_if(known.has_value(), {text_value(key, to_string(version)),
                                      number_value(key + "_MAJOR", version.major),
                                      number_value(key + "_MINOR", version.minor),
                                      number_value(key + "_PATCH", version.patch),
                                      {key + "_ARR", ValueType::numbers, split(to_string(version), '.')},
                                      number_value(key + "_INT", version_int(component, version)),
                                      text_value(key + "_SOURCE", source)});
}

Values device_values(const Devices& devices) {
  const Strings archs = visible_archs(devices);
  Values values = known_if(is_known(devices.status), {number_value("DEVICE_COUNT", visible_devices(devices).size()),
                                                      {"DEVICE_ARCHS", ValueType::texts, archs},
                                                      text_value("DEVICE_FP8", fp8_name(fp8_of_all(archs)))});
  values.insert(values.begin(), text_value("DEVICE_STATUS", status_name(devices.status)));
  return values;
}

Strings with_fp8(const TargetIds& ids, Fp8 fp8) {
  Strings suited;
  for (const TargetId& id : ids) {
    if (fp8_of(id.processor) == fp8) suited.push_back(to_string(id));
  }
  return suited;
}

// Unknown if one target's is. SPIR-V is finished on the GPU that loads it, so it may meet either size.
std::optional<Strings> wave_sizes(const TargetIds& ids) {
  Strings sizes;
  for (const unsigned size : {32U, 64U}) {
    for (const TargetId& id : ids) {
      const Arch* arch = find_arch(id.processor);
      if (arch == nullptr) return std::nullopt;
      if (arch->wave == size || arch->wave == 0) add_distinct(sizes, std::to_string(size));
    }
  }
  return sizes;
}

// With no survey, the values are blank and only their keys count.
Values group_values(Survey* survey, KeyGroup group) {
  const bool real = survey != nullptr;
  switch (group) {
    case KeyGroup::root:
      return {text_value("ROCM_ROOT", real ? survey->install().root : "")};
    case KeyGroup::compiler:
      return {text_value("HIP_COMPILER_PATH", real ? survey->toolchain().compiler : "")};
    case KeyGroup::rocm:
    case KeyGroup::hip: {
      const Component component = group == KeyGroup::rocm ? Component::rocm : Component::hip;
      return version_values(component, real ? survey->version(component).known : std::nullopt);
    }
    case KeyGroup::runtime: {
      const std::optional<Version> version = real ? survey->runtime().version : std::nullopt;
      return {text_value("HIP_RUNTIME_VERSION", version ? to_string(*version) : "")};
    }
    case KeyGroup::devices:
      return real ? device_values(survey->devices()) : device_values({});
    case KeyGroup::targets:
      break;
  }
  return target_values({});
}

}  // namespace

Strings keys_of(KeyGroup group) {
  Strings keys;
  for (const Value& value : group_values(nullptr, group)) keys.push_back(value.key);
  return keys;
}

Values survey_values(Survey& survey, KeyGroup group) { return group_values(&survey, group); }

Values survey_values(Survey& survey) {
  survey.devices();  // before the runtime, which is then held against them
  Values values;
  for (const KeyGroup group :
       {KeyGroup::root, KeyGroup::compiler, KeyGroup::rocm, KeyGroup::hip, KeyGroup::runtime, KeyGroup::devices}) {
    for (Value& value : survey_values(survey, group)) values.push_back(std::move(value));
  }
  return values;
}

Values target_values(const Gate& gate) {
  Strings flags;
  for (const TargetId& id : gate.kept) flags.push_back("--offload-arch=" + to_string(id));
  return {{"TARGET_ARCHS", ValueType::texts, to_strings(gate.kept)},
          {"TARGET_ARCHS_DROPPED", ValueType::texts, to_strings(gate.dropped)},
          text_value("TARGET_SOURCE", gate.source),
          text_value("TARGET_FP8", fp8_name(fp8_of_all(processors_of(gate.kept)))),
          {"TARGET_ARCHS_FP8_OCP", ValueType::texts, with_fp8(gate.kept, Fp8::ocp)},
          {"TARGET_ARCHS_FP8_FNUZ", ValueType::texts, with_fp8(gate.kept, Fp8::fnuz)},
          {"TARGET_WAVE_SIZES", ValueType::numbers, wave_sizes(gate.kept)},
          {"TARGET_FLAGS", ValueType::flags, flags}};
}

Finding why_unknown(Survey& survey, KeyGroup group, const std::string& key) {
  if (group == KeyGroup::devices) return at_level(why_none(survey.devices()), Level::error);
  if (group == KeyGroup::runtime) return at_level(survey.runtime().findings.back(), Level::error);
  if (group == KeyGroup::targets) {
    return undecided(Code::value_unknown, key + " is unknown: a target is not in rocmprobe's table",
                     "use a newer rocmprobe");
  }
  if (group == KeyGroup::compiler) {
    if (const auto& failure = survey.toolchain().failure) return at_level(*failure, Level::error);
    if (!survey.install().root.empty()) {
      return undecided(
          Code::compiler_not_found,
          "no HIP compiler was found; looked at HIPCXX and HIP_CLANG_PATH, and for clang++ in " + survey.install().root,
          "install ROCm's compiler (rocm-llvm, or hipcc on Debian), or set HIPCXX to it");
    }
  }
  return version_unknown(survey.install(), group == KeyGroup::rocm ? Component::rocm : Component::hip);
}

std::string flat_text(const Value& value) {
  return join(value.items.value_or(Strings{}), value.type == ValueType::flags ? " " : ";");
}

}  // namespace rocmprobe
