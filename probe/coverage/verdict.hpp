// What a fit means. Nothing else decides whether a lack is an error, a warning or no matter.
#pragma once

#include "coverage/device_fit.hpp"

namespace rocmprobe {

enum class Standard {
  every_bundle,  // `audit`: is the build complete?
  one_bundle,    // `audit --allow-partial`
  works,         // `runs`: will the installed files work?
  serves         // `libs`: does this library serve the GPU, though its users may go on without it?
};

// From the worst to the best.
enum class Status { missing, unknown, warning, ok };

inline Truth truth_of(Status status) {
  return status == Status::missing ? Truth::no : status == Status::unknown ? Truth::unknown : Truth::yes;
}

struct Verdict {
  enum Cause { code, format, kernels };
  Status status;  // the worst of all three causes
  Cause cause;    // of that
  Status of_code;
  Loading loading;
};

Verdict verdict_of(const Fit& fit, Standard standard);
Status status_of(const Obstruction& obstruction, const Unit& unit, Standard standard);

// A coverage, what it was made from, and the standard that one command holds it to.
struct CoverageView {
  const Inventory& inventory;
  const Question& question;
  const Coverage& coverage;
  Standard standard;
};

using Fits = std::vector<const Fit*>;

// Those whose code has this status.
Fits fits_with(const UnitFits& fits, Status of_code, Standard standard);
TargetIds gpus_of(const Fits& fits);

}  // namespace rocmprobe
