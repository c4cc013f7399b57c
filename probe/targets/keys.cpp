#include "targets/keys.hpp"

#include "core/arch.hpp"

namespace rocmprobe {
namespace {

Items kept_targets(const Gate& gate) { return to_strings(gate.kept); }
Items dropped_targets(const Gate& gate) { return to_strings(gate.dropped); }
Items request_source(const Gate& gate) { return text_items(gate.source); }
Items targets_fp8(const Gate& gate) { return text_items(fp8_name(fp8_of_all(processors_of(gate.kept)))); }

template <Fp8 fp8>
Items targets_with(const Gate& gate) {
  Strings suited;
  for (const TargetId& id : gate.kept) {
    if (fp8_of(id.processor) == fp8) suited.push_back(to_string(id));
  }
  return suited;
}

// Unknown if one target's is. SPIR-V is finished on the GPU that loads it, so it may meet either size.
Items wave_sizes(const Gate& gate) {
  Strings sizes;
  for (const unsigned size : {32U, 64U}) {
    for (const TargetId& id : gate.kept) {
      const Arch* arch = find_arch(id.processor);
      if (arch == nullptr) return std::nullopt;
      if (arch->wave == size || arch->wave == 0) add_distinct(sizes, std::to_string(size));
    }
  }
  return sizes;
}

Items offload_flags(const Gate& gate) {
  Strings flags;
  for (const TargetId& id : gate.kept) flags.push_back("--offload-arch=" + to_string(id));
  return flags;
}

struct TargetKey {
  const char* name;
  ValueType type;
  Items (*read)(const Gate& gate);
};

constexpr TargetKey target_keys[] = {
    {"TARGET_ARCHS", ValueType::texts, kept_targets},
    {"TARGET_ARCHS_DROPPED", ValueType::texts, dropped_targets},
    {"TARGET_SOURCE", ValueType::text, request_source},
    {"TARGET_FP8", ValueType::text, targets_fp8},
    {"TARGET_ARCHS_FP8_OCP", ValueType::texts, targets_with<Fp8::ocp>},
    {"TARGET_ARCHS_FP8_FNUZ", ValueType::texts, targets_with<Fp8::fnuz>},
    {"TARGET_WAVE_SIZES", ValueType::numbers, wave_sizes},
    {"TARGET_FLAGS", ValueType::flags, offload_flags},
};

}  // namespace

Strings target_key_names() {
  Strings names;
  for (const TargetKey& key : target_keys) names.emplace_back(key.name);
  return names;
}

Values target_values(const Gate& gate) {
  Values values;
  for (const TargetKey& key : target_keys) values.push_back({key.name, key.type, key.read(gate)});
  return values;
}

}  // namespace rocmprobe
