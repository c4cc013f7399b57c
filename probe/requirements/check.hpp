// What `check` asks of a machine.
#pragma once

#include "requirements/requirement.hpp"
#include "survey/survey.hpp"

namespace rocmprobe {

// Each entry is one requirement. With none, both versions must be known.
struct CheckQuery {
  std::vector<GivenText> rocm;
  std::vector<GivenText> hip;
  std::vector<GivenText> devices;
  std::vector<GivenText> fp8;
  std::optional<std::string> min_devices;
  std::optional<std::string> torch;
};

struct Check {
  std::vector<Requirement> requirements;
  bool needs_devices = false;
};

Check run_check(Survey& survey, const CheckQuery& query);

// Adds the errors of the requirements that do not hold to the survey's findings.
Findings with_errors(Findings findings, const Check& check);

}  // namespace rocmprobe
