#include "report/shell.hpp"

namespace rocmprobe {
namespace {

std::string array_name(const std::string& key) {
  if (key == "DEVICE_ARCHS") return "device_arch_arr";
  return ends_with(key, "_ARR") ? lower(key) : "";
}

std::string sh_array(const Strings& items) {
  Strings quoted;
  for (const std::string& item : items) quoted.push_back(shell_quoted(item));
  return "(" + join(quoted, " ") + ")";
}

std::string sh_line(const std::string& name, bool known, const std::string& value) {
  return known ? name + "=" + value + "\n" : "unset " + name + "\n";
}

std::string dotenv_entry(const std::string& name, const std::string& text) {
  if (text.find_first_of("\r\n") == std::string::npos) return name + "=" + text + "\n";
  std::string delimiter = "ROCMPROBE_END";
  while (contains(text, delimiter)) delimiter += "_";
  return name + "<<" + delimiter + "\n" + text + "\n" + delimiter + "\n";
}

}  // namespace

std::string render_sh(const Values& values, const std::string& prefix) {
  std::string scalars;
  std::string arrays;
  for (const Value& value : values) {
    const bool known = value.items.has_value();
    scalars += sh_line(prefix + value.key, known, shell_quoted(flat_text(value)));
    const std::string array = array_name(value.key);
    if (!array.empty()) arrays += sh_line(prefix + array, known, sh_array(value.items.value_or(Strings{})));
  }
  return scalars + arrays;
}

std::string render_dotenv(const Values& values, const std::string& prefix) {
  std::string text;
  for (const Value& value : values) {
    if (value.items) text += dotenv_entry(prefix + value.key, flat_text(value));
  }
  return text;
}

}  // namespace rocmprobe
