// What is known of each GPU architecture.
#pragma once

#include "core/message.hpp"
#include "core/text.hpp"
#include "core/version.hpp"

namespace rocmprobe {

// `mixed` describes only lists.
enum class Fp8 { none, fnuz, ocp, unknown, mixed };

// The kind of matrix instructions that the compiler offers for 16-bit floats.
enum class Matrix { none, mfma, wmma, unknown };

struct Features {
  bool xnack = false;
  bool sramecc = false;
  bool vary = false;  // each compiler takes other ones, and xnack is always on
};

// Whether xnack is a mode that each process has on or off.
inline bool has_xnack_mode(const Features& features) { return features.xnack && !features.vary; }

struct Arch {
  std::string_view name;
  unsigned elf_number = 0;  // the low byte of a code object's e_flags; 0: not known
  std::string_view generation;
  unsigned wave = 0;  // 0: not fixed until the code is loaded
  Features features;
  Fp8 fp8 = Fp8::unknown;
  Matrix matrix = Matrix::unknown;
  Version since;    // major 0: every HIP
  Version removed;  // major 0: never
  std::string_view generic;
  std::string_view families;  // TheRock's names, separated by spaces
  std::string_view products;  // separated by commas
};

inline constexpr std::string_view spirv_target = "amdgcnspirv";
// The floor of an architecture that HIP 7.2 lacks, and whose first release is not known.
inline constexpr Version after_known_releases{7, 3};

const std::vector<Arch>& arch_table();
const Arch* find_arch(std::string_view name);
// The members of a family such as gfx110X-all or gfx110X, in any letter case.
Strings family_members(std::string_view family);
// The architectures of a product or generation, as people write it: "MI355X", "Radeon RX 7900 XTX", "CDNA3".
Strings product_archs(std::string_view product);

// The name for the kernel's numbers: 9, 0, 10 is gfx90a.
std::string arch_name(std::uint64_t major, std::uint64_t minor, std::uint64_t stepping);
// 9 for gfx90a, 12 for gfx1250-strict.
std::uint64_t arch_major(std::string_view processor);
// Whether both are in the table, and of one generation.
bool are_of_one_generation(std::string_view a, std::string_view b);
// Whether a GPU has the instructions of code for `code`, so that an override may make it run that.
bool can_stand_in_for(std::string_view gpu, std::string_view code);
// Whether it has half as many vector registers again as others that can stand in for it.
bool has_large_register_file(std::string_view name);

bool is_generic(std::string_view name);

Fp8 fp8_of(std::string_view name);
Fp8 fp8_of_all(const Strings& names);
std::string fp8_name(Fp8 fp8);
// Refuses any name but those of `allowed`. `origin` is the option that gave it.
Fp8 parse_fp8(const std::string& name, const std::vector<Fp8>& allowed, const std::string& origin);

std::string matrix_name(Matrix matrix);
Matrix parse_matrix(const GivenText& name);

// A version that cannot run an architecture.
struct OutOfRange {
  const Arch* arch;
  bool is_too_old;  // else the architecture was removed
  Component component;
  Version version;
};
// "it needs HIP 6.5 or newer (ROCm 7.0), and this is HIP 6.4.43484".
Message describe(const OutOfRange& range);
Message range_fix(const OutOfRange& range);
// "ROCm 7.0": the first release that has the architecture, or that no longer has it.
std::string bounding_release(const OutOfRange& range);
std::optional<OutOfRange> below_floor(const Arch& arch, Component component, const Version& version);
std::optional<OutOfRange> past_removal(const Arch& arch, Component component, const Version& version);
// Either of those. Nothing for a name that the table lacks.
std::optional<OutOfRange> why_not_drivable(std::string_view name, Component component, const Version& version);

}  // namespace rocmprobe
