// Replays the inputs that the fuzzers found. Each file's name begins with its target's.
#include "../fuzz/targets.hpp"
#include "core/limits.hpp"
#include "host/files.hpp"
#include "host/path.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

TEST(FuzzFinds, NoneFailsAgain) {
  const Strings names = *list_folder({}, FUZZ_FINDS);
  ASSERT_FALSE(names.empty());
  for (const std::string& name : names) {
    const FuzzTarget target = find_fuzz_target(name.substr(0, name.find('-')));
    ASSERT_NE(target, nullptr) << name;
    const std::string input = *read_file({}, join_path(FUZZ_FINDS, name), limits::mebibyte);

    EXPECT_NO_THROW(target(input)) << name;
  }
}

}  // namespace
}  // namespace rocmprobe
