#include "machine/install/faults.hpp"

namespace rocmprobe {

std::string fault_fix(const Fault& fault) {
  if (fault.error == std::errc::permission_denied || fault.error == std::errc::operation_not_permitted)
    return "give this user access to " + fault.path + ", as with `sudo chmod -R a+rX`";
  if (fault.error == std::errc::no_such_file_or_directory || fault.error == std::errc::too_many_symbolic_link_levels)
    return "correct or remove the link " + fault.path + ", or mount what it leads to";
  return "check the file system that holds " + fault.path + ", and try again";
}

Findings fault_warnings(const Faults& faults) {
  Findings findings;
  for (const Fault& fault : faults) {
    add_once(findings, warning(Code::place_unreadable, describe(fault) + "; the answer does not take it into account",
                               fault_fix(fault), fault.path));
  }
  return findings;
}

}  // namespace rocmprobe
