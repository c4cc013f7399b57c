#include "core/target_id.hpp"

#include <algorithm>
#include <tuple>

#include "core/arch.hpp"
#include "core/finding.hpp"

namespace rocmprobe {
namespace {

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

FeatureState* feature_slot(TargetId& id, std::string_view feature) {
  return feature == "xnack" ? &id.xnack : feature == "sramecc" ? &id.sramecc : nullptr;
}

// The table's name that another tool's spelling holds, as in -mcpu=gfx942, gfx11_generic, VEGA90A or 10.3.0.
std::string name_inside(std::string_view text) {
  std::string_view number = text;
  if (const auto written = consume_version(number); written && written->parts == 3 && number.empty()) {
    const std::string name = arch_name(written->version.major, written->version.minor, written->version.patch);
    return find_arch(name) != nullptr ? name : "";
  }
  std::string dashed = join(split(text, '_'), "-");
  if (starts_with(dashed, "vega") || starts_with(dashed, "navi")) dashed.replace(0, 4, "gfx");
  std::string_view longest;
  for (const Arch& arch : arch_table()) {
    if (contains(dashed, arch.name) && arch.name.size() > longest.size()) longest = arch.name;
  }
  return std::string(longest);
}

std::string name_hint(std::string_view name) {
  if (const Strings archs = product_archs(name); !archs.empty()) return "write " + join(archs, ",") + " for it";
  if (const auto second = name.find("gfx", 1); starts_with(name, "gfx") && second != std::string_view::npos) {
    return "put a comma between the names: " + printable(name.substr(0, second)) + "," + printable(name.substr(second));
  }
  if (is_processor_name("gfx" + std::string(name))) return "write gfx" + std::string(name);
  const std::string inside = name_inside(name);
  const bool is_negated = starts_with(name, "!") || starts_with(name, "--no-") || starts_with(name, "-amdgpu_") ||
                          starts_with(name, "-gfx") || ends_with(name, "=off");
  if (!inside.empty() && is_negated) return "leave it out: a list names only what is built";
  if (!inside.empty()) return "write " + inside + (contains(name, "xnack") ? ":xnack+ or " + inside + ":xnack-" : "");
  if (starts_with(name, "sm_") || starts_with(name, "compute_")) return "that is an NVIDIA name; give an AMD one";
  if (starts_with(name, "xnack") || starts_with(name, "sramecc")) return "join it to its architecture: gfx90a:xnack+";
  return "write a name such as gfx942, gfx90a:xnack+, gfx11-generic or gfx110X-all; `rocmprobe archs` lists them";
}

// What is wrong with one feature of an ID, or nothing once it is set.
std::string set_feature(TargetId& id, std::string_view feature) {
  const bool has_sign = ends_with(feature, "+") || ends_with(feature, "-");
  const std::string name(feature.substr(0, feature.size() - (has_sign ? 1 : 0)));
  FeatureState* slot = feature_slot(id, name);
  if (slot == nullptr) return "the only features are xnack and sramecc";
  if (!has_sign) return name + " needs a + or a -";
  if (*slot != FeatureState::any) return name + " is given twice";
  const Arch* arch = find_arch(id.processor);
  if (arch != nullptr && !(name == "xnack" ? arch->features.xnack : arch->features.sramecc)) {
    return id.processor + " has no " + name + " feature";
  }
  *slot = feature.back() == '+' ? FeatureState::on : FeatureState::off;
  return {};
}

}  // namespace

bool features_agree(const TargetId& a, const TargetId& b) {
  const auto agree = [](FeatureState one, FeatureState other) {
    return one == other || one == FeatureState::any || other == FeatureState::any;
  };
  return agree(a.sramecc, b.sramecc) && agree(a.xnack, b.xnack);
}

bool can_load(const TargetId& code, const TargetId& gpu) {
  const Arch* arch = find_arch(gpu.processor);
  if (code.processor != gpu.processor && (arch == nullptr || code.processor != arch->generic)) return false;
  const FeatureState usual = arch != nullptr && arch->features.vary ? FeatureState::on : FeatureState::off;
  return features_agree(code, {gpu.processor, gpu.sramecc, gpu.xnack == FeatureState::any ? usual : gpu.xnack});
}

bool any_loads_on(const TargetIds& code, const TargetId& gpu) {
  return any_of(code, [&gpu](const TargetId& id) { return can_load(id, gpu); });
}

bool name_same_features(const TargetId& a, const TargetId& b) {
  return (a.xnack == FeatureState::any) == (b.xnack == FeatureState::any) &&
         (a.sramecc == FeatureState::any) == (b.sramecc == FeatureState::any);
}

bool is_processor_name(std::string_view name) {
  if (name == spirv_target) return true;
  if (!consume(name, "gfx")) return false;
  const Strings pieces = split(name, '-');
  const std::string_view number = pieces[0];
  if (pieces.back() == "generic") {
    const auto is_small = [](std::string_view digits) { return digits.size() <= 2 && parse_unsigned(digits); };
    return is_small(number) && (pieces.size() == 2 || (pieces.size() == 3 && is_small(pieces[1])));
  }
  if (pieces.size() > 2 || (pieces.size() == 2 && !consists_of(pieces[1], "abcdefghijklmnopqrstuvwxyz"))) return false;
  return (number.size() == 3 || number.size() == 4) && parse_unsigned(number.substr(0, number.size() - 2)) &&
         consists_of(number.substr(number.size() - 2), "0123456789abcdef");
}

TargetId parse_target_id(std::string_view text, const std::string& origin) {
  const Strings pieces = split(lower(text), ':');
  TargetId id{pieces[0]};
  if (!is_processor_name(id.processor)) {
    refuse(malformed(Code::target_malformed, in_quotes(text) + " is not a GPU architecture", name_hint(id.processor),
                     origin));
  }
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    if (pieces[i].empty() && i + 1 == pieces.size()) break;  // clang accepts a colon at the end
    const std::string problem = set_feature(id, pieces[i]);
    if (problem.empty()) continue;
    refuse(malformed(Code::target_malformed, in_quotes(text) + " is not a target ID: " + problem,
                     is_processor_name(pieces[i]) ? "separate targets with commas, not colons"
                                                  : "write " + to_string(id) + ", or see `rocmprobe archs " +
                                                        id.processor + "` for its features",
                     origin));
  }
  return id;
}

std::optional<TargetId> read_target_id(std::string_view text) {
  const Strings pieces = split(text, ':');
  TargetId id{pieces[0]};
  if (!is_processor_name(id.processor)) return std::nullopt;
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    FeatureState* slot = feature_slot(id, trim(pieces[i], "+-"));
    if (slot != nullptr) *slot = pieces[i].back() == '+' ? FeatureState::on : FeatureState::off;
  }
  return id;
}

TargetIds in_table_order(TargetIds ids) {
  const auto key = [](const TargetId& id) { return std::tie(id.processor, id.sramecc, id.xnack); };
  std::sort(ids.begin(), ids.end(), [&key](const TargetId& a, const TargetId& b) { return key(a) < key(b); });
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  std::stable_sort(ids.begin(), ids.end(), [](const TargetId& a, const TargetId& b) {
    const Arch* first = find_arch(a.processor);
    const Arch* second = find_arch(b.processor);
    return first != nullptr && (second == nullptr || first < second);
  });
  return ids;
}

std::string to_string(const TargetId& id) {
  std::string text = id.processor;
  if (id.sramecc != FeatureState::any) text += id.sramecc == FeatureState::on ? ":sramecc+" : ":sramecc-";
  if (id.xnack != FeatureState::any) text += id.xnack == FeatureState::on ? ":xnack+" : ":xnack-";
  return text;
}

Strings to_strings(const TargetIds& ids) {
  Strings texts;
  for (const TargetId& id : ids) texts.push_back(to_string(id));
  return texts;
}

Strings processors_of(const TargetIds& ids) {
  Strings processors;
  for (const TargetId& id : ids) add_distinct(processors, id.processor);
  return processors;
}

}  // namespace rocmprobe
