// For GPU code that someone else built, the fix that its user can apply.
#pragma once

#include "artifacts/starts/path_reading.hpp"
#include "coverage/fit.hpp"
#include "coverage/gpu_usage.hpp"

namespace rocmprobe {

class UsersFixes {
 public:
  UsersFixes(LoadTools& tools, const StartingPoints& starts, const GpuUsage& usage);
  // In place of the advice to rebuild, in the findings on a lack of code.
  Findings applied_to(Findings findings, const Coverage& coverage);

 private:
  // The same library in a later place of the loader's search.
  struct HiddenCopy {
    std::string path;
    GpuUsage usage;
    std::vector<Unit> units;
  };
  const std::vector<HiddenCopy>& copies_hidden_by(const UsedFile& used);
  std::optional<Message> fix_for(const Unit& unit, const TargetIds& gpus);

  LoadTools& tools_;
  const StartingPoints& starts_;
  const GpuUsage& usage_;
  std::map<std::size_t, const UsedFile*> by_binary_;
  std::map<std::size_t, const UsedFile*> by_folder_;
  std::map<const UsedFile*, std::vector<HiddenCopy>> hidden_;
  std::map<const UsedFile*, std::string> distributions_;
};

}  // namespace rocmprobe
