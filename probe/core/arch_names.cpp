#include "core/arch_names.hpp"

#include <algorithm>

#include "core/arch.hpp"

namespace rocmprobe {
namespace {

// Removes what follows "gfx" from the front of `text`: 90a, 110x, 10-3-generic or 1250-strict. Returns whether it is
// one.
bool consume_processor_number(std::string_view& text) {
  const std::size_t length = std::min(text.find_first_not_of("0123456789abcdefx"), text.size());
  if (length == 0 || length > 4 || !is_digit(text[0])) return false;
  text.remove_prefix(length);
  std::string_view minor = text;
  if (consume(minor, "-") && !consume_digits(minor).empty() && starts_with(minor, "-generic")) text = minor;
  if (!consume(text, "-generic")) consume(text, "-strict");
  return true;
}

// As in gfx90a:xnack+, gfx90a-xnack- or gfx94X-dcgpu.
void consume_qualifiers(std::string_view& text) {
  for (bool found = true; found && !text.empty() && contains("-_:", text.substr(0, 1));) {
    std::string_view rest = text.substr(1);
    const bool is_feature = consume(rest, "xnack") || consume(rest, "sramecc");
    if (is_feature && !consume(rest, "+")) consume(rest, "-");
    found =
        is_feature || consume(rest, "all") || consume(rest, "dcgpu") || consume(rest, "dgpu") || consume(rest, "igpu");
    found = found && (rest.empty() || !is_letter(rest[0]) || is_feature);
    if (found) text = rest;
  }
}

}  // namespace

ArchInName find_arch_in_name(std::string_view name) {
  const std::string lowered = lower(name);
  ArchInName found;
  std::size_t copied = 0;
  for (auto at = lowered.find("gfx"); at != std::string::npos; at = lowered.find("gfx", std::max(copied, at + 1))) {
    std::string_view rest = std::string_view(lowered).substr(at + 3);
    if (!consume_processor_number(rest)) continue;
    found.processor = lowered.substr(at, lowered.size() - rest.size() - at);
    consume_qualifiers(rest);
    found.pattern.append(name.substr(copied, at - copied)).append("*");
    copied = lowered.size() - rest.size();
  }
  found.pattern += name.substr(copied);
  return found;
}

std::size_t closeness(std::string_view named, const std::string& processor) {
  if (named.empty()) return 0;
  const Arch* arch = find_arch(processor);
  if (arch != nullptr && arch->generic == named) return 1;
  // The last two characters are the minor version and the stepping, so gfx11 is a family and gfx1 is none.
  const std::string_view family = named.substr(0, named.find_last_not_of('x') + 1);
  return starts_with(processor, family) && family.size() + 2 >= processor.size() ? family.size() : 0;
}

}  // namespace rocmprobe
