// rocmprobe_filter()
#pragma once

#include "core/finding.hpp"
#include "machine/options.hpp"

namespace rocmprobe {

struct FilterQuery {
  GivenText targets;
  Strings encodings;
  Strings matrix_kinds;
  std::optional<std::string> wave;
  std::optional<GivenText> archs;
  Strings narrowed;  // the CMake targets that are to build the result
};

struct FilterResult {
  Strings kept;
  Strings left_out;
  Findings findings;
};

FilterResult run_filter(const Options& options, const FilterQuery& query);

}  // namespace rocmprobe
