#include "commands/one_install.hpp"

#include "machine/install/search.hpp"
#include "machine/install/version_files.hpp"

namespace rocmprobe {
namespace {

Finding install_changed(const std::string& earlier, const Install& now, const std::string& used) {
  const Message outcome = now.failure ? now.failure->message : "the settings lead to " + now.root;
  return warning(Code::install_changed,
                 "find_package(ROCmProbe) found " + earlier + ", but now " + outcome + "; " + used + " is used here",
                 "choose the install before the first find_package(ROCmProbe), as with ROCM_PATH");
}

}  // namespace

Findings keep_install(const Options& options) {
  if (options.install_parts.empty()) return {};
  const std::string& earlier = options.install_parts[0];
  const Install now = find_install(options.machine, options.root, options.compiler);
  if (!now.failure && (now.root.empty() || has_part(install_from_parts(options.install_parts), {now.root}))) return {};
  return {install_changed(earlier, now, earlier)};
}

Findings keep_install_unless_named(Options& options) {
  if (options.install_parts.empty()) return {};
  const std::string earlier = options.install_parts[0];
  const Install now = find_install(options.machine, options.root, options.compiler);
  Faults met_again_by_the_survey;
  const bool is_gone = !has_version_file({options.machine, met_again_by_the_survey}, earlier);
  if (now.root != earlier && !is_gone && named_install(options.machine).empty()) return keep_install(options);
  options.install_parts.clear();
  if (now.root.empty() || now.root == earlier) return {};
  return {install_changed(earlier, now, now.root)};
}

}  // namespace rocmprobe
