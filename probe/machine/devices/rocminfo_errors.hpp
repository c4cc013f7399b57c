// What a run of rocminfo says when it fails.
#pragma once

#include <system_error>

#include "core/text.hpp"

namespace rocmprobe {

struct RocminfoErrors {
  bool not_loaded = false;
  bool skips_gpu = false;      // one that its ROCm does not know
  std::error_code open_error;  // of /dev/kfd
  std::string complaint;       // in its own words
  std::string fix;             // for the complaint
  bool is_from_hsa = false;    // if not, the complaint may be another command's, in a log
};

// Returns whether the line was one of those.
bool read_error_line(const std::string& line, RocminfoErrors& errors);

}  // namespace rocmprobe
