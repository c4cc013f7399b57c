#include "core/load_rules.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

// Up to 7.2, `./dev stacks -R loader` measures these on the real runtimes. The last two are from HIP's source.
constexpr Version known_runtimes[] = {{5, 2}, {6, 0}, {6, 1}, {6, 3}, {6, 4}, {7, 2}, {7, 14}, {7, 16}};

struct LoadRow {
  std::string_view answers;  // for each of those: yes, no, or ? for "cannot tell"
  const char* name;
  const char* way_round;
};

// In the order of LoadRule.
constexpr LoadRow load_table[] = {
    {"yyyyynnn", "code object v3", "rebuild with a newer compiler"},
    {"yyyyyyyy", "code object v4", "rebuild with that HIP's own compiler"},
    {"nyyyyyyy", "code object v5", "rebuild with -mcode-object-version=4"},
    {"nnnyyyyy", "code object v6", "rebuild with an older -mcode-object-version"},
    {"nnnnnn??", "a code object newer than v6", "rebuild with an older -mcode-object-version"},
    {"nnnnnnnn", "compressed bundle v1", "rebuild without --offload-compress"},
    {"nnnyyyyy", "compressed bundle v2", "rebuild without --offload-compress"},
    {"nnnnyyyy", "compressed bundle v3", "rebuild without --offload-compress"},
    {"nnnnyyyy", "a generic target", "rebuild for the GPU's own architecture"},
    // The runtime compiles it as it loads it, and that can fail.
    {"nnnn????", "SPIR-V", "rebuild for the GPU's own architecture"},
    {"nnnnnnyy", "kpack archives", "use a build that keeps its GPU code in the library"},
    // HIP 6.0 crashes or not by the order of the bundles.
    {"n?yyyyyy", "a bundle that lacks the GPU", "rebuild it with code for the GPU"},
    {"nyyyyyyy", "a GPU before one that has no code", "hide that one"},
    {"nnnnnnny", "a GPU after one that has no code", "hide that one"},
};

const LoadRow& row_of(LoadRule rule) { return load_table[static_cast<std::size_t>(rule)]; }

}  // namespace

Truth hip_loads(LoadRule rule, const Version& hip) {
  const std::string_view answers = row_of(rule).answers;
  const auto is_not_older = [&hip](const Version& known) { return compare(known, hip, 2) >= 0; };
  const auto next = static_cast<std::size_t>(
      std::find_if(std::begin(known_runtimes), std::end(known_runtimes), is_not_older) - known_runtimes);
  const char above = answers[std::min(next, answers.size() - 1)];
  const bool is_between = next < answers.size() && compare(known_runtimes[next], hip, 2) != 0;
  const char below = !is_between ? above : next == 0 ? 'n' : answers[next - 1];
  return above != below || above == '?' ? Truth::unknown : above == 'y' ? Truth::yes : Truth::no;
}

std::optional<Version> first_hip_for(LoadRule rule) {
  const auto first = row_of(rule).answers.find(rule == LoadRule::spirv ? '?' : 'y');
  return first == std::string_view::npos ? std::nullopt : std::optional(known_runtimes[first]);
}

std::string describe(LoadRule rule) { return row_of(rule).name; }

std::string how_to_avoid(LoadRule rule) { return row_of(rule).way_round; }

}  // namespace rocmprobe
