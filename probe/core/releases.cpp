#include "core/releases.hpp"

namespace rocmprobe {
namespace {

struct Release {
  Version hip;
  Version first_rocm;
};

// Measured, or taken from HIP's tags, AMD's compatibility matrix and package names, and public build logs.
constexpr Release releases[] = {
    {{5, 0, 13601}, {5, 0, 0}},   {{5, 1, 20531}, {5, 1, 1}},   {{5, 1, 20532}, {5, 1, 3}},
    {{5, 2, 21151}, {5, 2, 0}},   {{5, 2, 21153}, {5, 2, 3}},   {{5, 3, 22062}, {5, 3, 3}},
    {{5, 4, 22801}, {5, 4, 0}},   {{5, 4, 22802}, {5, 4, 1}},   {{5, 4, 22804}, {5, 4, 3}},
    {{5, 5, 30201}, {5, 5, 0}},   {{5, 5, 30202}, {5, 5, 1}},   {{5, 6, 31061}, {5, 6, 0}},
    {{5, 6, 31062}, {5, 6, 1}},   {{5, 7, 31921}, {5, 7, 0}},   {{6, 0, 32830}, {6, 0, 0}},
    {{6, 0, 32831}, {6, 0, 2}},   {{6, 1, 40091}, {6, 1, 0}},   {{6, 1, 40092}, {6, 1, 1}},
    {{6, 1, 40093}, {6, 1, 2}},   {{6, 2, 41133}, {6, 2, 0}},   {{6, 2, 41134}, {6, 2, 1}},
    {{6, 3, 42131}, {6, 3, 0}},   {{6, 3, 42133}, {6, 3, 1}},   {{6, 3, 42134}, {6, 3, 2}},
    {{6, 4, 43482}, {6, 4, 0}},   {{6, 4, 43483}, {6, 4, 1}},   {{6, 4, 43484}, {6, 4, 2}},
    {{7, 0, 51831}, {7, 0, 0}},   {{7, 1, 25424}, {7, 1, 0}},   {{7, 1, 52801}, {7, 1, 0}},
    {{7, 1, 52802}, {7, 1, 1}},   {{7, 2, 26015}, {7, 2, 0}},   {{7, 2, 53210}, {7, 2, 0}},
    {{7, 2, 53211}, {7, 2, 1}},   {{7, 12, 60610}, {7, 12, 0}}, {{7, 13, 99004}, {7, 13, 0}},
    {{7, 14, 60850}, {7, 14, 0}}, {{7, 15, 26333}, {10, 0, 0}}, {{7, 16, 26385}, {10, 1, 0}},
    {{7, 17, 26434}, {10, 2, 0}},
};

}  // namespace

std::optional<Version> infer_rocm(const Version& hip) {
  for (const Release& release : releases) {
    const Version& rocm = release.first_rocm;
    if (release.hip == hip) return Version{rocm.major, rocm.minor, rocm.patch, false};
  }
  const bool in_step = compare(hip, {5, 0}, 2) >= 0 && compare(hip, {6, 4}, 2) <= 0;
  if (in_step) return Version{hip.major, hip.minor, 0, false};
  return std::nullopt;
}

bool may_ship_together(const Version& rocm, const Version& hip) {
  return compare(rocm, hip, 2) == 0 || (compare(rocm, {6, 4}, 2) > 0 && compare(hip, {6, 4}, 2) > 0);
}

bool could_have_shipped(const Version& rocm, const Version& hip) {
  if (!is_rocm_release(rocm) || !may_ship_together(rocm, hip)) return false;
  // The numbers part ways with ROCm 7.9, and ROCm 7.0's pre-releases carry HIP 6.5.
  if (compare(rocm, {7, 9}, 2) >= 0) return compare(rocm, first_rocm_with(hip), 2) >= 0;
  return compare(rocm, hip, 2) == 0 || compare(rocm, first_rocm_with(hip), 2) == 0;
}

bool is_rocm_release(const Version& rocm) {
  constexpr std::pair<Version, Version> ranges[] = {{{4, 0}, {4, 5, 9}}, {{5, 0}, {5, 7, 9}}, {{6, 0}, {6, 5, 9}},
                                                    {{7, 0}, {7, 1, 1}}, {{7, 2}, {7, 2, 9}}, {{7, 9}, {7, 15, 9}}};
  if (rocm.patch > 9) return false;
  for (const auto& [first, last] : ranges) {
    if (!(rocm < first) && !(last < rocm)) return true;
  }
  return rocm.major >= 10 && rocm.major < 20 && rocm.minor <= 9;
}

std::optional<Version> hip_of_rocm(const Version& rocm) {
  for (const Release& release : releases) {
    if (compare(release.first_rocm, rocm, 2) == 0) return Version{release.hip.major, release.hip.minor};
  }
  return std::nullopt;
}

Version first_rocm_with(const Version& hip) {
  for (const Release& release : releases) {
    if (compare(release.hip, hip, 2) >= 0) return release.first_rocm;
  }
  return hip;
}

}  // namespace rocmprobe
