#include "core/load_rules.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

// Up to 7.2, `./dev stacks -R load_table` measures these by real launches. The last two are from HIP's source.
constexpr Version known_runtimes[] = {{5, 2}, {5, 7}, {6, 0}, {6, 1}, {6, 3}, {6, 4}, {7, 2}, {7, 14}, {7, 16}};

struct LoadRow {
  std::string_view answers;  // for each of those: yes, no, or ? for "cannot tell"
  const char* name;
  const char* way_round;
};

constexpr const char* build_for_gpu = "rebuild for the GPU's own architecture";
constexpr const char* add_code_for_gpu = "rebuild it with code for the GPU";
constexpr const char* unset_forced_spirv = "unset HIP_FORCE_SPIRV_CODEOBJECT";

// In the order of LoadRule.
constexpr LoadRow load_table[] = {
    {"yyyyyynnn", "code object v3", "rebuild with a newer compiler"},
    {"yyyyyyyyy", "code object v4", "rebuild with that HIP's own compiler"},
    {"nyyyyyyyy", "code object v5", "rebuild with -mcode-object-version=4"},
    {"nnnnyyyyy", "code object v6", "rebuild with an older -mcode-object-version"},
    {"nnnnnnn??", "a code object newer than v6", "rebuild with an older -mcode-object-version"},
    {"nnnnnnnnn", "compressed bundle v1", "rebuild without --offload-compress"},
    {"nnnnyyyyy", "compressed bundle v2", "rebuild without --offload-compress"},
    {"nnnnnyyyy", "compressed bundle v3", "rebuild without --offload-compress"},
    {"nnnnnyyyy", "a generic target", build_for_gpu},
    // The runtime asks for gfx9-generic with the GPU's sramecc, which no code can have.
    {"nnnnnynnn", "gfx9-generic in place of gfx906", build_for_gpu},
    {"nnnnnnyyy", "gfx11-generic in place of gfx1152 or gfx1153", build_for_gpu},
    {"nnnnnnn??", "a generic target in place of so new a GPU", build_for_gpu},
    {"nnnnnynnn", "generic code and the GPU's own, of which one is incomplete",
     "build both in full, or only one of them"},
    // The runtime compiles it as it loads it, and that can fail.
    {"nnnnn????", "SPIR-V", build_for_gpu},
    {"nnnnnnnyy", "kpack archives", "use a build that keeps its GPU code in the library"},
    {"yynnnyyyy", "a space in its path", "move it to a path without a space; a link to it is not enough"},
    {"nnnnnnnnn", "GPU code that was stripped of its symbols", "strip GPU code with --strip-debug, or not at all"},
    {"nnnnnnnnn", "GPU code that is not linked", "link it with `ld.lld -shared`"},

    {"nynyyyyyy", "a bundle that lacks the GPU", add_code_for_gpu},
    {"nnnnnnnnn", "a __managed__ variable in a bundle that lacks the GPU", add_code_for_gpu},
    {"nnnnnnnnn", "a bundle that lacks the GPU or a kernel", "unset HIP_ENABLE_DEFERRED_LOADING"},
    {"yynyyyyyy", "GPUs of three architectures", "use HIP 6.1 or newer"},

    {"nnnyyyyyy", "a GPU before one that has no code", "hide that one"},
    {"nnnnnnnny", "a GPU after one that has no code", "hide that one"},
    {"nnnnyynny", "a GPU after one that has no code", "hide that one"},
    {"nnnnnynny", "a GPU after one that has no code", "hide that one"},
    // Which bundles come late depends on the order of the constructors.
    {"nn?yy?yyy", "a GPU beside one that has no code", "hide that one"},
    // comgr gives an entry to only one of them. Which one, and which others then fail, depends on a hash table.
    {"yy???????", "code for GPUs with ECC on and off",
     "set ECC alike on all GPUs, or build for both sramecc+ and sramecc-"},

    {"yyyyynnnn", "native code", unset_forced_spirv},
    {"yyyyyynnn", "native code", unset_forced_spirv},
    {"nnnnnnnnn", "kpack archives", "unset ROCM_KPACK_DISABLE"},
    {"?????????", "kpack archives", "ask `rocmprobe runs`, which opens those, or unset the variable"},
    {"nnnnnnn??", "no folder for temporary files", "set TMPDIR to a folder that can be written"},

    {"nnnnnnnnn", "kernels that need PCIe atomics",
     "nothing, unless a call fails with hipErrorIllegalState; then rebuild with -O1 or more, -DNDEBUG and "
     "-mprintf-kind=buffered, or give the GPU a slot or a virtual machine with PCIe atomics"},
    {"nyyyyyyyy", "kernels of the kind that -O0 makes", "rebuild with -O1 or more"},
};
static_assert(std::size(load_table) == static_cast<std::size_t>(LoadRule::completion_action) + 1);

Truth truth_in(char cell) { return cell == 'y' ? Truth::yes : cell == 'n' ? Truth::no : Truth::unknown; }

const LoadRow& row_of(LoadRule rule) { return load_table[static_cast<std::size_t>(rule)]; }

}  // namespace

Truth hip_loads(LoadRule rule, const Version& hip) {
  const std::string_view answers = row_of(rule).answers;
  const auto is_not_older = [&hip](const Version& known) { return compare(known, hip, 2) >= 0; };
  const auto next = static_cast<std::size_t>(
      std::find_if(std::begin(known_runtimes), std::end(known_runtimes), is_not_older) - known_runtimes);
  const char above = answers[std::min(next, answers.size() - 1)];
  const bool is_between = next < answers.size() && compare(known_runtimes[next], hip, 2) != 0;
  const char below = !is_between ? above
                     : next == 0 ? (rule < LoadRule::path_with_space ? 'n' : above)
                                 : answers[next - 1];
  return above == below ? truth_in(above) : Truth::unknown;
}

std::optional<Version> first_hip_for(LoadRule rule) {
  const auto first = row_of(rule).answers.find(rule == LoadRule::spirv ? '?' : 'y');
  return first == std::string_view::npos ? std::nullopt : std::optional(known_runtimes[first]);
}

std::optional<Truth> every_hip_loads(LoadRule rule) {
  const std::string_view answers = row_of(rule).answers;
  const bool agree = answers.find_first_not_of(answers[0]) == std::string_view::npos;
  return agree ? std::optional(truth_in(answers[0])) : std::nullopt;
}

std::optional<Version> hip_that_mends(LoadRule rule, const Version& hip) {
  const std::size_t first = row_of(rule).answers.find_last_not_of('y') + 1;
  return first < std::size(known_runtimes) && hip < known_runtimes[first] ? std::optional(known_runtimes[first])
                                                                          : std::nullopt;
}

std::string describe(LoadRule rule) { return row_of(rule).name; }

std::string how_to_avoid(LoadRule rule) { return row_of(rule).way_round; }

}  // namespace rocmprobe
