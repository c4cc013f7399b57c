// The facts of a machine. The same options and scope give the same facts and findings.
#pragma once

#include "machine/install/toolchain.hpp"
#include "machine/install/versions.hpp"
#include "machine/options.hpp"
#include "machine/runtime_check.hpp"
#include "machine/scope.hpp"

namespace rocmprobe {

class Survey {
 public:
  // Does all the work.
  Survey(Options options, Scope asked);

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Machine& machine() const { return options_.machine; }

  // Asking for a part that was not needed is a bug, and throws: it must not look like an unknown value.
  [[nodiscard]] const Install& install() const { return install_.value(); }
  [[nodiscard]] const VersionAnswer& version(Component component) const {
    return (component == Component::rocm ? rocm_ : hip_).value();
  }
  [[nodiscard]] std::optional<StackVersion> stack_version() const;
  [[nodiscard]] const Toolchain& toolchain() const { return toolchain_.value(); }
  [[nodiscard]] const Devices& devices() const { return devices_.value(); }
  // The AMD GPUs on the PCI bus that the kernel's list lacks. A server has hundreds of functions, so the bus is read
  // only by this call.
  [[nodiscard]] Findings untaken_cards() const;
  [[nodiscard]] const RuntimeCheck& runtime() const { return runtime_.value(); }

  // Of those surveyed parts that `about` names. None is an error: only a command knows what it cannot do without.
  [[nodiscard]] Findings findings(Scope about = scope::everything) const;

 private:
  [[nodiscard]] bool involves_rocm(Scope parts) const;

  Options options_;
  std::optional<Install> install_;
  Findings tool_findings_;
  std::optional<VersionAnswer> rocm_;
  std::optional<VersionAnswer> hip_;
  std::optional<Toolchain> toolchain_;
  std::optional<Devices> devices_;
  std::optional<TakenCards> taken_;
  std::optional<RuntimeCheck> runtime_;
};

}  // namespace rocmprobe
