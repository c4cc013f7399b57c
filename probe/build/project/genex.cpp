#include "build/project/genex.hpp"

#include "core/version.hpp"

namespace rocmprobe {
namespace {

bool is_unevaluated(std::string_view text) { return contains(text, "$<"); }

std::string truth(bool holds) { return holds ? "1" : "0"; }

// $<NAME> is the value, and $<NAME:a,b> asks whether it is one of those.
std::string value_or_match(const std::string& value, const Strings& choices) {
  return choices.empty() ? value : truth(is_member(choices, value));
}

std::optional<std::string> compare_genex_versions(const std::string& name, std::string_view a, std::string_view b) {
  const auto left = consume_version(a);
  const auto right = consume_version(b);
  if (!left || !right) return std::nullopt;
  const int order = compare(left->version, right->version);
  return truth(contains(name, order < 0 ? "LESS" : order > 0 ? "GREATER" : "EQUAL"));
}

// For expressions whose arguments are all known.
std::optional<std::string> apply_to_known(const std::string& name, const Strings& args, const GenexContext& context) {
  if (name == (context.is_link ? "LINK_LANGUAGE" : "COMPILE_LANGUAGE")) return value_or_match(context.language, args);
  if (name == "CONFIG")
    return args.empty() ? context.configuration
                        : value_or_match(lower(context.configuration), split(lower(join(args, ",")), ','));
  if (context.compilers.count("CMAKE_" + name) > 0)
    return value_or_match(property(context.compilers, "CMAKE_" + name), args);
  if (name == "PLATFORM_ID") return value_or_match("Linux", args);
  if (name == "COMMA") return ",";
  if (name == "ANGLE-R") return ">";
  if (name == "SEMICOLON") return ";";
  if (args.empty()) return std::nullopt;
  if (name == "BOOL") return truth(!is_cmake_false(args[0]));
  if (name == "NOT") return truth(args[0] == "0");
  if (name == "AND") return "1";
  if (name == "OR") return "0";
  if (args.size() < 2) return std::nullopt;
  const Strings rest(args.begin() + 1, args.end());
  if (name == "STREQUAL") return truth(args[0] == args[1]);
  if (name == "IN_LIST") return truth(is_member(split(args[1], ';'), args[0]));
  if (name == "JOIN") return join(words(args[0], ";"), join(rest, ","));
  if (name == "LINK_LIBRARY" || name == "LINK_GROUP") return join(rest, ";");
  if (name == (context.is_link ? "LINK_LANG_AND_ID" : "COMPILE_LANG_AND_ID"))
    return truth(args[0] == context.language &&
                 is_member(rest, property(context.compilers, "CMAKE_" + args[0] + "_COMPILER_ID")));
  if (starts_with(name, "VERSION_")) return compare_genex_versions(name, args[0], args[1]);
  return std::nullopt;
}

std::string apply_genex(const std::string& name, const Strings& args, const GenexContext& context) {
  const auto holds = [&context](const std::string& condition) {
    return is_unevaluated(condition) ? context.unknown_holds : condition == "1";
  };
  std::string content = join(args, ",");
  if (name == "0" || name == "1" || is_unevaluated(name)) return holds(name) ? content : "";
  if (is_member({"BUILD_INTERFACE", "BUILD_LOCAL_INTERFACE", "COMPILE_ONLY", "TARGET_NAME", "TARGET_NAME_IF_EXISTS"},
                name))
    return content;
  if (name == "INSTALL_INTERFACE") return "";
  if (name == "LINK_ONLY" || name == "HOST_LINK" || name == "TARGET_OBJECTS") return context.is_link ? content : "";
  if (name == "IF" && args.size() == 3) return holds(args[0]) ? args[1] : args[2];
  if (name == "AND" && is_member(args, "0")) return "0";
  if (name == "OR" && is_member(args, "1")) return "1";
  const auto value = is_unevaluated(content) ? std::nullopt : apply_to_known(name, args, context);
  return value.value_or("$<" + name + ">");
}

// Removes from `text` all before the first of `stops` that lies outside any expression, and evaluates it.
std::string consume_genex_text(std::string_view& text, std::string_view stops, const GenexContext& context) {
  std::string result;
  while (!text.empty() && stops.find(text[0]) == std::string_view::npos) {
    if (text[0] != '$' || !consume(text, "$<")) {
      result += text[0];
      text.remove_prefix(1);
      continue;
    }
    const std::string name = consume_genex_text(text, ":>", context);
    Strings args;
    for (bool more = consume(text, ":"); more; more = consume(text, ","))
      args.push_back(consume_genex_text(text, ",>", context));
    consume(text, ">");
    result += apply_genex(name, args, context);
  }
  return result;
}

}  // namespace

std::string evaluate_genex(std::string_view text, const GenexContext& context) {
  return is_unevaluated(text) ? consume_genex_text(text, "", context) : std::string(text);
}

}  // namespace rocmprobe
