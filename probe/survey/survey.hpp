// All that can be known of a machine. Each part is found when it is first asked for, and only then.
#pragma once

#include "devices/discover.hpp"
#include "install/toolchain.hpp"
#include "install/versions.hpp"
#include "survey/options.hpp"

namespace rocmprobe {

struct RuntimeCheck {
  std::string library;
  std::optional<Version> version;
  Findings findings;  // without a version, the last one says why
};

class Survey {
 public:
  explicit Survey(Options options) : options_(std::move(options)) {}

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Machine& machine() const { return options_.machine; }

  const Install& install();
  const VersionAnswer& version(Component component);
  // HIP's version, else ROCm's.
  std::optional<StackVersion> stack_version();
  const Toolchain& toolchain();
  const Devices& devices();
  // For a caller that only names the visible GPUs: the install is then searched for only where it can change them.
  void only_list_devices() { only_listing_ = true; }
  // Loads the HIP runtime, and holds it against what the files say.
  const RuntimeCheck& runtime();

  // Of the parts that were asked for so far. None is an error: only a caller knows what it cannot do without.
  [[nodiscard]] Findings findings() const;

 private:
  const Discovery& discovery();
  RuntimeTools runtime_tools();

  Options options_;
  bool only_listing_ = false;
  std::optional<Install> install_;
  std::optional<VersionAnswer> rocm_;
  std::optional<VersionAnswer> hip_;
  std::optional<Toolchain> toolchain_;
  std::optional<Discovery> discovery_;
  std::optional<RuntimeCheck> runtime_;
};

}  // namespace rocmprobe
