// What a run of rocminfo says when it fails.
#pragma once

#include <optional>
#include <system_error>

#include "core/message.hpp"
#include "core/text.hpp"

namespace rocmprobe {

struct RocminfoComplaint {
  Message words;  // its own
  Message fix;
  bool is_from_hsa = true;  // if not, it may be another command's, in a log
  bool is_vague = false;    // the next line tells more
};

struct RocminfoErrors {
  bool not_loaded = false;
  bool skips_gpu = false;      // one that its ROCm does not know
  std::error_code open_error;  // of /dev/kfd
  std::optional<RocminfoComplaint> complaint;
};

// Returns whether the line was one of those.
bool read_error_line(const std::string& line, RocminfoErrors& errors);

}  // namespace rocmprobe
