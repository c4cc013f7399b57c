#include "commands/archs.hpp"

#include "core/finding.hpp"
#include "core/target_id.hpp"

namespace rocmprobe {
namespace {

Strings archs_named(const std::string& name) {
  const std::string processor = lower(trim(name.substr(0, name.find(':'))));
  if (find_arch(processor) != nullptr) return {processor};
  Strings archs = family_members(processor);
  if (archs.empty()) archs = product_archs(name);
  if (!archs.empty()) return archs;
  if (is_processor_name(processor)) {
    refuse(undecided(Code::value_unknown, processor + " is not in rocmprobe's table",
                     "`rocmprobe targets " + processor + "` asks the compiler about it"));
  }
  refuse(malformed(Code::usage, in_quotes(name) + " is not an architecture, family or product that rocmprobe knows",
                   "`rocmprobe archs` lists them all"));
}

}  // namespace

std::vector<const Arch*> run_archs(const Strings& arguments) {
  Strings names;
  for (const std::string& argument : arguments) {
    const Strings listed = words(argument, ",;");
    for (const std::string& name : listed.empty() ? Strings{argument} : listed) {
      for (const std::string& arch : archs_named(name)) add_distinct(names, arch);
    }
  }
  std::vector<const Arch*> archs;
  for (const std::string& name : names) archs.push_back(find_arch(name));
  for (const Arch& arch : arch_table()) {
    if (names.empty()) archs.push_back(&arch);
  }
  return archs;
}

}  // namespace rocmprobe
