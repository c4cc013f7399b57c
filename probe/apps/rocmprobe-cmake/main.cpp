#include "apps/rocmprobe-cmake/commands.hpp"
#include "apps/rocmprobe-cmake/helper.hpp"
#include "commands/library_gate.hpp"

int main(int argc, char** argv) {
  using namespace rocmprobe;
  const AuditCalls audit{library_obstacles, describe_libraries, audit_step, preflight_step};
  return run_helper(argc, argv, &audit);
}
