#include "commands/verify.hpp"

#include "host/files.hpp"
#include "machine/install/upgrades.hpp"

namespace rocmprobe {

std::optional<Finding> why_not_audited(const Options& options, const std::string& name) {
  const char* variable = "ROCMPROBE_VERIFY";
  if (variable_text(options.machine, variable).empty() || switch_is_on(options.machine, variable)) return std::nullopt;
  return note(Code::audit_skipped, name + " is not audited, since ROCMPROBE_VERIFY is off",
              "set it to ON for a release");
}

Findings check_for_upgrade(const Options& options, const Strings& places, const std::string& configured) {
  const std::string now = stated_versions(options.machine, places);
  if (now == configured) return {};
  return {unmet(Code::install_changed,
                "this build was configured for " + configured + ", but " + places[0] + " now has " + now,
                "run cmake again on the build folder")};
}

Findings reject_on_error(const std::string& file, Findings findings) {
  const std::string rejected = file + ".rejected";
  remove_file(rejected);
  if (exit_status(findings) == Exit::yes) return findings;
  // Left in place, the file would count as up to date, and the next build or install would pass it.
  const bool is_kept = !rename_file(file, rejected);
  if (!is_kept) remove_file(file);
  findings.push_back(note(Code::file_rejected, is_kept ? "the file is now " + rejected : file + " is removed",
                          "resolve the errors; -DROCMPROBE_VERIFY=OFF skips audits"));
  return findings;
}

}  // namespace rocmprobe
