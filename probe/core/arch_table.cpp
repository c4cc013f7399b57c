// The architecture table. A new GPU is one row.
#include "core/arch.hpp"

namespace rocmprobe {

const std::vector<Arch>& arch_table() {
  constexpr Features plain{false, false};
  constexpr Features xnack{true, false};
  constexpr Features both{true, true};
  constexpr Features vary{true, true, true};
  constexpr Version later = after_known_releases;
  // gfx950 needs 6.5, the HIP of ROCm 7.0's pre-releases: 6.4 compiles for it, but its runtime does not list the GPU.
  // gfx12-5-generic has WMMA only for 32-bit floats, and clang 24 has none yet for gfx13.
  // clang-format off
  static const std::vector<Arch> table = {
    // name, ELF number, generation, wave, features, fp8, matrix, first HIP, first HIP without it, generic, families, products
    {"gfx803", 0x2a, "GCN3/4", 64, plain, Fp8::none, Matrix::none, {}, {}, "", "", "MI6, MI8, Fiji, Polaris"},
    {"gfx805", 0x3c, "GCN3", 64, plain, Fp8::none, Matrix::none, {}, {}, "", "", "Tonga Pro"},
    {"gfx810", 0x2b, "GCN3", 64, xnack, Fp8::none, Matrix::none, {}, {}, "", "", "Stoney APU"},
    {"gfx900", 0x2c, "GCN5.0", 64, xnack, Fp8::none, Matrix::none, {}, {}, "gfx9-generic", "dgpu-all gfx900-dgpu", "MI25, Vega 10"},
    {"gfx902", 0x2d, "GCN5.0", 64, xnack, Fp8::none, Matrix::none, {}, {}, "gfx9-generic", "", "Raven APU"},
    {"gfx904", 0x2e, "GCN5.0", 64, xnack, Fp8::none, Matrix::none, {}, {}, "gfx9-generic", "", "Vega 12"},
    {"gfx906", 0x2f, "GCN5.1", 64, both, Fp8::none, Matrix::none, {}, {}, "gfx9-generic", "dgpu-all gfx906-dgpu gfx90X-all gfx90X-dcgpu gfx90X-dgpu", "MI50, MI60, Radeon VII"},
    {"gfx908", 0x30, "CDNA1", 64, both, Fp8::none, Matrix::mfma, {}, {}, "", "dcgpu-all gfx908-dcgpu gfx90X-all gfx90X-dcgpu", "MI100"},
    {"gfx909", 0x31, "GCN5.0", 64, xnack, Fp8::none, Matrix::none, {}, {}, "gfx9-generic", "", "Raven2 APU"},
    {"gfx90a", 0x3f, "CDNA2", 64, both, Fp8::none, Matrix::mfma, {}, {}, "", "dcgpu-all gfx90a-dcgpu gfx90X-all gfx90X-dcgpu", "MI210, MI250, MI250X"},
    {"gfx90c", 0x32, "GCN5.0", 64, xnack, Fp8::none, Matrix::none, {}, {}, "gfx9-generic", "igpu-all gfx90c-igpu", "Renoir, Lucienne, Cezanne APU"},
    {"gfx940", 0x40, "CDNA3", 64, both, Fp8::fnuz, Matrix::mfma, {5, 7}, {6, 4}, "", "", "early MI300"},
    {"gfx941", 0x4b, "CDNA3", 64, both, Fp8::fnuz, Matrix::mfma, {5, 7}, {6, 4}, "", "", "early MI300"},
    {"gfx942", 0x4c, "CDNA3", 64, both, Fp8::fnuz, Matrix::mfma, {5, 7}, {}, "gfx9-4-generic", "dcgpu-all gfx94X-all gfx94X-dcgpu", "MI300A, MI300X, MI308X, MI325X"},
    {"gfx950", 0x4f, "CDNA4", 64, both, Fp8::ocp, Matrix::mfma, {6, 5}, {}, "gfx9-4-generic", "dcgpu-all gfx950-all gfx950-dcgpu", "MI350X, MI355X"},
    {"gfx1010", 0x33, "RDNA1", 32, xnack, Fp8::none, Matrix::none, {}, {}, "gfx10-1-generic", "dgpu-all gfx101X-all gfx101X-dgpu", "RX 5700, RX 5600M"},
    {"gfx1011", 0x34, "RDNA1", 32, xnack, Fp8::none, Matrix::none, {}, {}, "gfx10-1-generic", "dgpu-all gfx101X-all gfx101X-dgpu", "Radeon Pro V520"},
    {"gfx1012", 0x35, "RDNA1", 32, xnack, Fp8::none, Matrix::none, {}, {}, "gfx10-1-generic", "dgpu-all gfx101X-all gfx101X-dgpu", "RX 5500, Pro W5500"},
    {"gfx1013", 0x42, "RDNA1", 32, xnack, Fp8::none, Matrix::none, {}, {}, "gfx10-1-generic", "", "APU (BC-250)"},
    {"gfx1030", 0x36, "RDNA2", 32, plain, Fp8::none, Matrix::none, {}, {}, "gfx10-3-generic", "dgpu-all gfx103X-all gfx103X-dgpu", "RX 6800/6900/6950, PRO W6800, V620"},
    {"gfx1031", 0x37, "RDNA2", 32, plain, Fp8::none, Matrix::none, {}, {}, "gfx10-3-generic", "dgpu-all gfx103X-all gfx103X-dgpu", "RX 6700/6750"},
    {"gfx1032", 0x38, "RDNA2", 32, plain, Fp8::none, Matrix::none, {}, {}, "gfx10-3-generic", "dgpu-all gfx103X-all gfx103X-dgpu", "RX 6600/6650, PRO W6600"},
    {"gfx1033", 0x39, "RDNA2", 32, plain, Fp8::none, Matrix::none, {}, {}, "gfx10-3-generic", "igpu-all gfx103X-all gfx103X-igpu", "Van Gogh APU"},
    {"gfx1034", 0x3e, "RDNA2", 32, plain, Fp8::none, Matrix::none, {}, {}, "gfx10-3-generic", "dgpu-all gfx103X-all gfx103X-dgpu", "RX 6500 XT"},
    {"gfx1035", 0x3d, "RDNA2", 32, plain, Fp8::none, Matrix::none, {}, {}, "gfx10-3-generic", "igpu-all gfx103X-all gfx103X-igpu", "Radeon 680M"},
    {"gfx1036", 0x45, "RDNA2", 32, plain, Fp8::none, Matrix::none, {5, 3}, {}, "gfx10-3-generic", "igpu-all gfx103X-all gfx103X-igpu", "Raphael iGPU"},
    {"gfx1100", 0x41, "RDNA3", 32, plain, Fp8::none, Matrix::wmma, {5, 3}, {}, "gfx11-generic", "dgpu-all gfx110X-all gfx110X-dgpu", "RX 7900, PRO W7800/W7900"},
    {"gfx1101", 0x46, "RDNA3", 32, plain, Fp8::none, Matrix::wmma, {5, 5}, {}, "gfx11-generic", "dgpu-all gfx110X-all gfx110X-dgpu", "RX 7700/7800, PRO W7700, V710"},
    {"gfx1102", 0x47, "RDNA3", 32, plain, Fp8::none, Matrix::wmma, {5, 3}, {}, "gfx11-generic", "dgpu-all gfx110X-all gfx110X-dgpu", "RX 7600, RX 7700S"},
    {"gfx1103", 0x44, "RDNA3", 32, plain, Fp8::none, Matrix::wmma, {5, 3}, {}, "gfx11-generic", "igpu-all gfx110X-all gfx110X-igpu", "Radeon 780M"},
    {"gfx1150", 0x43, "RDNA3.5", 32, plain, Fp8::none, Matrix::wmma, {6, 1}, {}, "gfx11-generic", "igpu-all gfx115X-all gfx115X-igpu", "Strix Point, Radeon 890M"},
    {"gfx1151", 0x4a, "RDNA3.5", 32, plain, Fp8::none, Matrix::wmma, {6, 1}, {}, "gfx11-generic", "igpu-all gfx115X-all gfx115X-igpu", "Strix Halo, Radeon 8060S"},
    {"gfx1152", 0x55, "RDNA3.5", 32, plain, Fp8::none, Matrix::wmma, {6, 4}, {}, "gfx11-generic", "igpu-all gfx115X-all gfx115X-igpu", "Krackan, Radeon 860M"},
    {"gfx1153", 0x58, "RDNA3.5", 32, plain, Fp8::none, Matrix::wmma, {6, 4}, {}, "gfx11-generic", "igpu-all gfx115X-all gfx115X-igpu", "Radeon 820M, Ryzen AI 5 435"},
    {"gfx1154", 0x57, "RDNA3.5", 32, plain, Fp8::none, Matrix::wmma, later, {}, "gfx11-generic", "", ""},
    {"gfx1170", 0x5d, "RDNA4m", 32, plain, Fp8::ocp, Matrix::wmma, later, {}, "gfx11-7-generic", "", ""},
    {"gfx1171", 0x5e, "RDNA4m", 32, plain, Fp8::ocp, Matrix::wmma, later, {}, "gfx11-7-generic", "", ""},
    {"gfx1172", 0x5c, "RDNA4m", 32, plain, Fp8::ocp, Matrix::wmma, later, {}, "gfx11-7-generic", "", ""},
    {"gfx1200", 0x48, "RDNA4", 32, plain, Fp8::ocp, Matrix::wmma, {6, 2}, {}, "gfx12-generic", "dgpu-all gfx120X-all", "RX 9060, RX 9060 XT"},
    {"gfx1201", 0x4e, "RDNA4", 32, plain, Fp8::ocp, Matrix::wmma, {6, 2}, {}, "gfx12-generic", "dgpu-all gfx120X-all", "RX 9070, AI PRO R9700"},
    {"gfx1250", 0x49, "CDNA (gfx12.5)", 32, vary, Fp8::ocp, Matrix::wmma, {7, 14}, {}, "gfx12-5-generic", "dcgpu-all gfx125X-all gfx125X-dcgpu", "MI450, MI450X, MI455X"},
    {"gfx1250-strict", 0xeb, "CDNA (gfx12.5)", 32, vary, Fp8::ocp, Matrix::wmma, {7, 16}, {}, "", "", ""},
    {"gfx1251", 0x5a, "gfx12.5", 32, vary, Fp8::ocp, Matrix::wmma, later, {}, "gfx12-5-generic", "", ""},
    {"gfx1310", 0x50, "RDNA5", 32, plain, Fp8::ocp, Matrix::none, later, {}, "gfx13-generic", "", ""},
    {"gfx9-generic", 0x51, "generic", 64, xnack, Fp8::none, Matrix::none, {6, 4}, {}, "", "", ""},
    {"gfx9-4-generic", 0x5f, "generic", 64, both, Fp8::none, Matrix::mfma, {6, 4}, {}, "", "", ""},
    {"gfx10-1-generic", 0x52, "generic", 32, xnack, Fp8::none, Matrix::none, {6, 4}, {}, "", "", ""},
    {"gfx10-3-generic", 0x53, "generic", 32, plain, Fp8::none, Matrix::none, {6, 4}, {}, "", "", ""},
    {"gfx11-generic", 0x54, "generic", 32, plain, Fp8::none, Matrix::wmma, {6, 4}, {}, "", "", ""},
    {"gfx11-7-generic", 0x62, "generic", 32, plain, Fp8::ocp, Matrix::wmma, later, {}, "", "", ""},
    {"gfx12-generic", 0x59, "generic", 32, plain, Fp8::ocp, Matrix::wmma, {6, 4}, {}, "", "", ""},
    {"gfx12-5-generic", 0x5b, "generic", 32, vary, Fp8::ocp, Matrix::none, later, {}, "", "", ""},
    {"gfx13-generic", 0x63, "generic", 32, plain, Fp8::ocp, Matrix::none, later, {}, "", "", ""},
    {"amdgcnspirv", 0, "SPIR-V", 0, plain, Fp8::unknown, Matrix::unknown, {6, 4}, {}, "", "", ""},
  };
  // clang-format on
  return table;
}

}  // namespace rocmprobe
