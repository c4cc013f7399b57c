// The two kinds of device mask, read as the runtimes read them. They differ in nearly every detail.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct Selection {
  std::vector<std::size_t> chosen;         // positions in `uuids`, in the mask's order
  std::optional<std::string> ended_early;  // the entry that ended the list, and made the runtime ignore the rest
};

// `uuids` has an entry for each GPU that the mask indexes.
Selection select_as_rocr(std::string_view mask, const Strings& uuids);
Selection select_as_hip(std::string_view mask, const Strings& uuids);
// For a HIP that takes no UUID.
Selection select_as_old_hip(std::string_view mask, const Strings& uuids);
Strings entries_for_hip(std::string_view mask);

}  // namespace rocmprobe
