#include "core/version_spec.hpp"

#include <algorithm>

#include "core/decode.hpp"
#include "core/finding.hpp"
#include "core/pins.hpp"

namespace rocmprobe {
namespace {

std::optional<Clause> parse_clause(std::string_view text, Numbering numbering) {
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
  const auto bound = parse_version(text, numbering) && !contains(text, "+") ? consume_version(text) : std::nullopt;
  // 6.4-7.2 is meant as a range, and is no 6.4 with a suffix.
  if (!bound || (starts_with(text, "-") && contains(text, "."))) return std::nullopt;
  clause.bound = *bound;
  return clause;
}

// pip's ~=7.2.1 is >=7.2.1,==7.2.
bool add_clauses(std::string_view text, Numbering numbering, VersionSpec& spec) {
  text = trim(text);
  const bool is_compatible = consume(text, "~=");
  const auto clause = parse_clause(is_compatible ? ">=" + std::string(text) : std::string(text), numbering);
  if (!clause || (is_compatible && clause->bound.parts < 2)) return false;
  spec.push_back(*clause);
  if (is_compatible) spec.push_back({false, true, false, {clause->bound.version, clause->bound.parts - 1}});
  return true;
}

// A line of a requirements file, without its extras, its marker and its comment.
std::string bare_requirement(std::string text) {
  text.erase(std::min(text.find(" #"), text.size()));
  if (const auto marker = text.find(';'); marker != std::string::npos) {
    const std::string condition = text.substr(marker);
    if (contains(condition, "platform") || contains(condition, "python")) text.erase(marker);
  }
  if (const auto open = text.find('['), close = text.find(']'); open < close && close != std::string::npos) {
    if (open > 0 && is_letter(text[open - 1])) text.erase(open, close + 1 - open);
  }
  return text;
}

std::optional<VersionSpec> parse_clauses(std::string_view text, Numbering numbering) {
  VersionSpec spec;
  std::size_t exact = 0;
  for (const std::string& piece : split(text, ',')) {
    if (!add_clauses(piece, numbering, spec)) return std::nullopt;
    if (!spec.back().below && !spec.back().above && !contains(piece, "~=")) ++exact;
  }
  // "7,0" is more likely a mistyped 7.0 than two versions at once.
  return exact <= 1 ? std::optional(spec) : std::nullopt;
}

// As in >=6.4,<8, hip>=6.2 or rocm-sdk-core==7.13.0. Nothing for any other text.
std::optional<VersionSpec> parse_clauses(std::string_view text, Component component) {
  const std::string_view name = text.substr(0, text.find_first_of("<>=!~ "));
  const bool is_package = name.size() < 100 && !contains(name, "/");
  if (component == Component::hip) consume(text, "hip");
  if (component == Component::rocm && is_package && has_rocms_version(name)) consume(text, name);
  return parse_clauses(text, Numbering::release);
}

bool is_range_in_words(std::string_view text) {
  const Strings all = words(text, " ().");
  return all.size() > 2 && is_member({"or", "and"}, all[all.size() - 2]) &&
         is_member({"newer", "later", "higher", "greater", "above", "up", "older", "earlier", "lower", "below"},
                   all.back());
}

// A pin is one version, so the rest of >=rocm7.0, rocm6.4+ or Spack's hip@6.4: would be lost.
bool is_range(std::string_view text) {
  std::string_view after_at = text.substr(std::min(text.find('@'), text.size()));
  const bool is_spack_range = consume(after_at, "@") && consume_version(after_at) && starts_with(after_at, ":");
  return text.find_first_of("<>!^,") != std::string_view::npos || contains(text, "~=") || starts_with(text, "~") ||
         ends_with(text, "+") || is_spack_range || is_range_in_words(text);
}

bool holds(const Version& version, const VersionSpec& spec) {
  return all_of(spec, [&version](const Clause& clause) {
    const int order = compare(version, clause.bound.version, clause.bound.parts);
    return order < 0 ? clause.below : order > 0 ? clause.above : clause.equal;
  });
}

}  // namespace

VersionSpec parse_version_spec(std::string_view text, Component component, const std::string& origin) {
  const std::string plain = bare_requirement(lower(trim(plain_text(text), " \t\n\"'")));
  if (const auto spec = parse_clauses(plain, component)) return *spec;

  const std::vector<WrittenVersion> pinned = is_range(plain) ? std::vector<WrittenVersion>{} : versions_in_pin(plain);
  if (pinned.empty()) {
    refuse(malformed(
        Code::spec_malformed, in_quotes(text) + " does not state one " + component_name(component) + " version",
        "write 7.0, 7.0.1 or >=6.4,<8, or give a URL or an image's name with a tag such as rocm7.0", origin));
  }
  if (component == Component::hip) {
    refuse(malformed(Code::spec_malformed, in_quotes(text) + " names a version of ROCm, and HIP's is another number",
                     "give it to --rocm (ROCM)", origin));
  }
  if (pinned.size() == 1) return {{false, true, false, pinned[0], true}};
  Strings versions;
  for (const WrittenVersion& written : pinned) versions.push_back(to_string(written.version, written.parts));
  refuse(malformed(Code::spec_malformed, in_quotes(text) + " can mean ROCm " + in_words(versions, "or"),
                   "give the one that you mean, with its dots", origin));
}

VersionSpec parse_library_spec(std::string_view text, const std::string& origin) {
  if (const auto spec = parse_clauses(lower(text), Numbering::library)) return *spec;
  refuse(malformed(Code::spec_malformed, in_quotes(text) + " does not state a library's version",
                   "write one library each time, as in rocblas>=4.4 or hipblaslt>=0.12,<2", origin));
}

std::optional<bool> satisfies(const Version& version, const VersionSpec& spec) {
  const bool answer = holds(version, spec);
  if (version.is_patch_stated) return answer;
  // The answer can change only at a patch that a clause names.
  for (const Clause& clause : spec) {
    for (const std::uint32_t patch : {0U, clause.bound.version.patch, clause.bound.version.patch + 1}) {
      if (holds({version.major, version.minor, patch}, spec) != answer) return std::nullopt;
    }
  }
  return answer;
}

}  // namespace rocmprobe
