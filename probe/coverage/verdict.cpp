#include "coverage/verdict.hpp"

namespace rocmprobe {
namespace {

constexpr Status missing = Status::missing;
constexpr Status unknown = Status::unknown;
constexpr Status warns = Status::warning;
constexpr Status ok = Status::ok;

// clang-format off
// In the order of Lack. Where one bundle is enough, it may be among those that could not be read.
constexpr Status status_table[][4] = {
  // every_bundle, one_bundle, works, serves
  {ok,      ok,      ok,      ok},       // nothing
  {missing, missing, missing, missing},  // code
  {missing, missing, warns,   missing},  // code_of_optional_library
  {missing, unknown, unknown, unknown},  // code_as_far_as_read
  {missing, ok,      warns,   warns},    // some_bundles
  {missing, ok,      unknown, unknown},  // some_bundles_as_far_as_read
  {missing, unknown, unknown, unknown},  // some_kpack_bundles
  {unknown, unknown, unknown, unknown},  // some_shared_kpack_bundles
  {unknown, unknown, unknown, unknown},  // unknown
  {warns,   warns,   warns,   missing},  // folder_of_optional_library
  {missing, missing, warns,   warns},    // some_of_folder
  {warns,   warns,   warns,   warns},    // some_of_optional_folder
  {missing, missing, ok,      ok},       // file_named_for_it
};
// clang-format on

Loading loading_that_counts(const Fit& fit, Status of_code, bool needs_no_code) {
  // SPIR-V that the runtime passes over is only a lack of code.
  const bool is_no_matter = needs_no_code || (fit.loading.rule == LoadRule::spirv && !fit.gets_spirv);
  const Loading own = is_no_matter ? Loading{} : fit.loading;
  const bool has_plainer_cause = of_code == missing || fit.lacks_kernels;
  return !has_plainer_cause && fit.stop.truth < own.truth ? fit.stop : own;
}

}  // namespace

Verdict verdict_of(const Fit& fit, Standard standard) {
  const bool needs_no_code = fit.compiles_at_run_time && (standard == Standard::works || standard == Standard::serves);
  const Status listed = status_table[static_cast<std::size_t>(fit.lack)][static_cast<std::size_t>(standard)];
  const Status of_code = needs_no_code ? ok : listed == missing && fit.is_for_some_calls ? warns : listed;
  const Loading loading = loading_that_counts(fit, of_code, needs_no_code);

  if (of_code == missing) return {missing, Verdict::code, of_code, loading};
  if (loading.truth == Truth::no) return {missing, Verdict::format, of_code, loading};
  if (fit.lacks_kernels) return {missing, Verdict::kernels, of_code, loading};
  if (loading.truth == Truth::unknown) return {unknown, Verdict::format, of_code, loading};
  return {of_code, Verdict::code, of_code, loading};
}

Status status_of(const Obstruction& obstruction, const Unit& unit, Standard standard) {
  if (obstruction.loading.truth == Truth::yes) return ok;
  const bool is_all_lost = obstruction.lost == obstruction.bundles;
  const bool is_tolerated = standard == Standard::works
                                ? !is_all_lost || is_spared(unit) || compiles_at_run_time(unit.library)
                                : !is_all_lost && standard == Standard::one_bundle;
  if (is_tolerated && !obstruction.stops_process) return warns;
  return obstruction.loading.truth == Truth::no ? missing : unknown;
}

Fits fits_with(const UnitFits& fits, Status of_code, Standard standard) {
  Fits chosen;
  for (const Fit& fit : fits.fits) {
    if (verdict_of(fit, standard).of_code == of_code) chosen.push_back(&fit);
  }
  return chosen;
}

TargetIds gpus_of(const Fits& fits) {
  TargetIds gpus;
  for (const Fit* fit : fits) gpus.push_back(fit->gpu);
  return gpus;
}

}  // namespace rocmprobe
