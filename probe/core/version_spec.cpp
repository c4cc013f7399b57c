#include "core/version_spec.hpp"

#include <algorithm>

#include "core/decode.hpp"
#include "core/finding.hpp"

namespace rocmprobe {
namespace {

std::optional<Clause> parse_clause(std::string_view text) {
  Clause clause;
  text = trim(text);
  const std::string_view sign = text.substr(0, text.find_first_not_of("<>=!"));
  if (!is_member({"", "=", "==", "!=", "<", "<=", ">", ">="}, sign)) return std::nullopt;
  clause.below = starts_with(sign, "<") || sign == "!=";
  clause.above = starts_with(sign, ">") || sign == "!=";
  clause.equal = sign.empty() || (contains(sign, "=") && sign != "!=");
  text = trim(text.substr(sign.size()));
  consume(text, "v");
  if (ends_with(text, ".*") || ends_with(text, ".x")) text.remove_suffix(2);
  // 2.9.0+cpu is some other package's version.
  const auto bound = parse_version(text) && !contains(text, "+") ? consume_version(text) : std::nullopt;
  // 6.4-7.2 is meant as a range, and is no 6.4 with a suffix.
  if (!bound || (starts_with(text, "-") && contains(text, "."))) return std::nullopt;
  clause.bound = *bound;
  return clause;
}

// A lone number such as the 64 of rocm64 is too likely to be something else.
std::optional<WrittenVersion> version_at(std::string_view text) {
  std::string dotted(text.substr(0, text.find_first_not_of("0123456789_")));
  const bool is_underscored = contains(trim(dotted, "_"), "_") && !starts_with(text.substr(dotted.size()), ".");
  std::replace(dotted.begin(), dotted.end(), '_', '.');
  if (is_underscored) text = dotted;
  const auto written = consume_version(text);
  const bool is_plausible =
      written && written->version.major > 0 && written->version.major < (written->parts > 1 ? 100 : 20);
  return is_plausible && (written->parts > 1 || text.empty() || !is_letter(text[0])) ? written : std::nullopt;
}

// rocm/dev-ubuntu-24.04:7.0-complete. Other images' tags are their own versions.
std::optional<WrittenVersion> version_in_tag(std::string_view pin) {
  pin = pin.substr(0, pin.find('@'));
  const auto colon = pin.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string image = "/" + std::string(pin.substr(0, colon));
  const bool is_rocm_itself =
      contains(image, "/rocm/dev-") || ends_with(image, "/rocm") || contains(image, "/rocm/rocm-");
  return is_rocm_itself ? version_at(pin.substr(colon + 1)) : std::nullopt;
}

bool holds(const Version& version, const VersionSpec& spec) {
  return std::all_of(spec.begin(), spec.end(), [&version](const Clause& clause) {
    const int order = compare(version, clause.bound.version, clause.bound.parts);
    return order < 0 ? clause.below : order > 0 ? clause.above : clause.equal;
  });
}

}  // namespace

std::optional<WrittenVersion> pinned_rocm(std::string_view text) {
  const std::string pin = lower(text);
  std::optional<WrittenVersion> found = version_in_tag(pin);
  for (auto at = pin.find("rocm"); at != std::string::npos; at = pin.find("rocm", at + 1)) {
    std::string_view rest = std::string_view(pin).substr(at + 4);
    for (const std::string_view joint : {"-rel-", "/apt/", "/core-", "-", "_", "/", " "}) {
      if (consume(rest, joint)) break;
    }
    const auto next = version_at(rest);
    if (!next) continue;
    if (found && compare(found->version, next->version, std::min(found->parts, next->parts)) != 0) return std::nullopt;
    if (!found || next->parts > found->parts) found = next;
  }
  return found;
}

VersionSpec parse_version_spec(std::string_view text, Component component, const std::string& origin) {
  const std::string plain = lower(trim(plain_text(text), " \t\n\"'"));
  std::string_view clauses = plain;
  // As a requirements file has it: rocm>=7.0, or rocm[devel]==7.10.0.
  if (consume(clauses, lower(component_name(component))) && starts_with(clauses, "["))
    clauses.remove_prefix(clauses.find(']') + 1);
  VersionSpec spec;
  const Strings pieces = split(clauses, ',');
  for (const std::string& piece : pieces) {
    if (const auto clause = parse_clause(piece)) spec.push_back(*clause);
  }
  const bool has_sign = plain.find_first_of("<>!~^,") != std::string::npos;
  const bool is_bare_pin = starts_with(plain, "rocm") && !has_sign && !contains(plain, "=");
  // "7,0" is more likely a mistyped 7.0 than two versions at once.
  const auto is_exact = [](const Clause& clause) { return !clause.below && !clause.above; };
  if (spec.size() == pieces.size() && !is_bare_pin && std::count_if(spec.begin(), spec.end(), is_exact) <= 1)
    return spec;

  const auto pin = has_sign ? std::nullopt : pinned_rocm(plain);
  if (pin && component == Component::rocm) return {{false, true, false, *pin}};
  if (pin) {
    refuse(malformed(Code::spec_malformed, in_quotes(text) + " names a version of ROCm, and HIP's is another number",
                     "give it to --rocm (ROCM)", origin));
  }
  refuse(
      malformed(Code::spec_malformed, in_quotes(text) + " does not state one " + component_name(component) + " version",
                "write 7.0, 7.0.1 or >=6.4,<8, or give a URL or an image's name with a tag such as rocm7.0", origin));
}

std::optional<bool> satisfies(const KnownVersion& known, const VersionSpec& spec) {
  const bool answer = holds(known.version, spec);
  if (known.source != source_inferred) return answer;
  // The answer can change only at a patch that a clause names.
  for (const Clause& clause : spec) {
    for (const std::uint32_t patch : {0U, clause.bound.version.patch, clause.bound.version.patch + 1}) {
      if (holds({known.version.major, known.version.minor, patch}, spec) != answer) return std::nullopt;
    }
  }
  return answer;
}

}  // namespace rocmprobe
