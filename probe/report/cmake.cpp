#include "report/cmake.hpp"

namespace rocmprobe {

std::string cmake_set(const std::string& variable, std::string_view text) {
  // A lone CACHE or PARENT_SCOPE would be a keyword to set(), even in quotes.
  std::string code = "string(CONCAT " + variable + " \"";
  for (const char c : text) {
    if (c == '\n' || c == '\r') {
      code += c == '\n' ? "\\n" : "\\r";
    } else {
      if (c == '\\' || c == '"' || c == '$' || c == '@') code += '\\';
      code += c;
    }
  }
  return code + "\")\n";
}

std::string render_cmake(const Values& values, const std::string& prefix) {
  std::string code;
  Strings keys;
  for (const Value& value : values) {
    keys.push_back(value.key);
    code +=
        value.items ? cmake_set(prefix + value.key, join(*value.items, ";")) : "unset(" + prefix + value.key + ")\n";
  }
  return code + cmake_set(prefix + "keys", join(keys, ";"));
}

}  // namespace rocmprobe
