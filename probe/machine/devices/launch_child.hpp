// One launch on one GPU. The runtime may hang or crash, so this program is started again for it.
#pragma once

#include "host/process.hpp"

namespace rocmprobe {

struct LibraryToLoad {
  std::string name;  // by which it is asked for
  std::string path;
};

struct HipToLoad {
  std::string path;
  std::vector<LibraryToLoad> first{};  // in this order, so that HIP gets these and no others of their names
  Strings variables{};                 // NAME=value, in place of the user's
};

// In the order in which they are taken. The first three are the runtime's own, and concern no GPU.
enum class LaunchStep { none, load, start, identify, select, allocate, fill, wait, copy, compare };

enum class LaunchEnd {
  passed,
  no_such_gpu,  // the runtime has too few
  failed,       // a call gave an error, or the bytes were wrong
  hung,
  ended,  // it crashed, was killed, or exited with no answer
};

struct LaunchAnswer {
  LaunchEnd end = LaunchEnd::ended;
  LaunchStep step = LaunchStep::none;  // the last that was begun
  std::size_t gpu_count = 0;           // the runtime's, once it has started
  std::string address{};               // of the GPU on the PCI bus, as the runtime has it
  std::string problem{};               // with the runtime's own words, to follow "the HIP runtime"
};

struct LaunchAnswers {
  std::vector<LaunchAnswer> by_index;
  std::string temporary_problem{};  // why the runtime can write no temporary file, if so
};

// On each of the runtime's first `count` indices, all at once.
LaunchAnswers launch_in_children(const HipToLoad& hip, std::size_t count, double timeout_seconds);
LaunchAnswer read_launch(const Outcome& outcome);

// Each program that launches calls this first. If it was started for a launch, it does that and exits.
void serve_if_asked_to_launch(const Strings& arguments);

}  // namespace rocmprobe
