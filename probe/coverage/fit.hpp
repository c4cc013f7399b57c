// The one analysis behind `audit`, `runs` and `libs`: what each unit has for each GPU. It holds facts alone, and
// verdict.hpp says what they mean to each command.
#pragma once

#include "coverage/folder_fit.hpp"
#include "coverage/holding.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

enum class Lack {
  nothing,
  code,
  code_of_optional_library,
  code_as_far_as_read,
  some_bundles,
  some_bundles_as_far_as_read,
  some_kpack_bundles,         // the splitter may have given the code to the wrong ones
  some_shared_kpack_bundles,  // and one may stand for several
  unknown,                    // it may be in a file that was not given, or could not be read
  folder_of_optional_library,
  some_of_folder,
  some_of_optional_folder,
  file_named_for_it  // its pool has code for the GPU, but not the file that a program would pick by its name
};

struct Fit {
  TargetId gpu;
  Lack lack = Lack::nothing;
  Holding holding{};
  std::optional<FolderFit> folder{};  // for a kernel folder, in place of the holding
  bool is_passed_over = false;        // another kernel folder is the GPU's
  bool has_processor = false;         // with whatever features
  bool needs_xnack = false;           // it has all the code, but only with xnack on
  bool lacks_kernels = false;         // that its host code registers
  bool compiles_at_run_time = false;
  bool is_for_some_calls = false;  // of the only library that needs it
  Loading stop{};     // whether anything at all launches, given its gaps, and though the program never calls them
  Loading loading{};  // with no real GPU, only what no runtime loads

  // Only for a real GPU.
  Runtime runtime{};
  bool gets_spirv = false;
};

// Code that is there, and that a runtime refuses or may refuse.
struct LoadGap {
  Loading loading;
  Runtime runtime;
};

struct UnitFits {
  Unit unit;
  TargetIds held;
  std::vector<Fit> fits;         // one for each target, in the order of the table
  std::vector<LoadGap> for_hip;  // with the versions of --for-hip
};
using Coverage = std::vector<UnitFits>;

struct Question {
  TargetIds targets;
  std::vector<Device> devices{};             // real GPUs, whose IDs are among the targets
  std::vector<Runtime> runtimes{Runtime{}};  // that load the code on those
  std::vector<Version> for_hip{};
  Strings hip_libraries{};  // for an audit with real GPUs: see hip_libraries_for()
};

// Gives it these GPUs, and tells its runtimes of them.
void add_devices(const std::vector<Device>& devices, Question& question);

// `runtimes` are those of a real GPU, and else null.
Fit fit_of(const Inventory& inventory, const Unit& unit, const TargetId& gpu, const std::vector<Runtime>* runtimes);
Coverage coverage_of(const Inventory& inventory, const Question& question);
// The GPU must be among the question's targets.
const Fit& fit_for(const UnitFits& fits, const TargetId& gpu);

}  // namespace rocmprobe
