#include "host/machine.hpp"

#include "host/path.hpp"

namespace rocmprobe {

std::optional<std::string> variable(const Machine& machine, std::string_view name) {
  for (auto entry = machine.environment.rbegin(); entry != machine.environment.rend(); ++entry) {
    std::string_view value = *entry;
    if (consume(value, name) && consume(value, "=")) return std::string(value);
  }
  return std::nullopt;
}

std::string variable_text(const Machine& machine, std::string_view name) {
  return variable(machine, name).value_or("");
}

bool switch_is_on(const Machine& machine, std::string_view name) {
  return !is_member({"", "0", "off", "no", "n", "false"}, lower(trim(variable_text(machine, name))));
}

Strings path_entries(const Machine& machine, std::string_view name) {
  const std::string text = variable_text(machine, name);
  return words(text, contains(text, path_list_separator) ? path_list_separator : ":;");
}

Strings search_path(const Machine& machine, std::string_view name) {
  Strings folders;
  for (const std::string& entry : path_entries(machine, name)) {
    if (is_absolute(entry)) add_distinct(folders, entry);
  }
  return folders;
}

void set_variable(Machine& machine, const std::string& name, const std::string& value) {
  machine.environment.push_back(name + "=" + value);
}

}  // namespace rocmprobe
