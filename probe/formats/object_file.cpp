#include "formats/object_file.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

template <class Fits>
const Section* first_section(const ObjectFile& file, Fits fits) {
  const auto found = std::find_if(file.sections.begin(), file.sections.end(), fits);
  return found == file.sections.end() ? nullptr : &*found;
}

}  // namespace

const Section* find_section(const ObjectFile& file, std::string_view name) {
  return first_section(file, [name](const Section& section) { return section.name == name; });
}

const Section* find_section(const ObjectFile& file, SectionUse use) {
  return first_section(file, [use](const Section& section) { return section.use == use; });
}

const Section* find_section(const ObjectFile& file, SectionKind kind) {
  return first_section(file, [kind](const Section& section) { return section.kind == kind; });
}

const Section* section_holding(const ObjectFile& file, std::uint64_t address) {
  return first_section(file, [address](const Section& section) {
    return section.is_mapped && address >= section.address && address - section.address < section.bytes.size();
  });
}

const Section& section_at(const ObjectFile& file, std::uint64_t index) {
  if (index >= file.sections.size()) damaged("it refers to a section that it lacks");
  return file.sections[index];
}

}  // namespace rocmprobe
