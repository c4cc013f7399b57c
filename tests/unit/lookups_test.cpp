#include "host/lookups.hpp"

#include <cstdlib>
#include <filesystem>

#include "host/files.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

class SmallTree : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = testing::TempDir() + "lookups.XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    top = std::filesystem::canonical(pattern);
    std::filesystem::create_directories(top + "/real/.info");
    ASSERT_FALSE(write_file(top + "/real/file", "7.0"));
    std::filesystem::create_symlink("real", top + "/link");
    std::filesystem::create_symlink("gone", top + "/dangling");
    std::filesystem::create_symlink("loop", top + "/loop");
  }
  void TearDown() override { std::filesystem::remove_all(top); }

  std::string top;
};

// All that a search may learn of a path.
Strings facts_about(const Machine& given, const std::string& path) {
  Faults faults;
  const Machine machine = logging_faults(given, faults);
  Strings facts{std::to_string(static_cast<int>(file_kind(machine, path))), real_path(machine, path).value_or("none"),
                join(list_folder(machine, path, "f*").names, " "), join(list_folder(machine, path).names, " "),
                read_if_there(machine, path, 100)};
  for (const Fault& fault : faults) facts.push_back(describe(fault));
  return facts;
}

TEST_F(SmallTree, RememberedAnswersAreTheKernels) {
  Lookups lookups;
  for (const char* first : {"/real", "/link", "/link/../real", "/dangling", "/loop", "/absent", "/.", "/"}) {
    for (const char* second : {"", "/file", "/.info", "/link", "/absent", "/.", "/"}) {
      for (const char* third : {"", "/", "/file"}) {
        const std::string path = top + first + second + third;
        EXPECT_EQ(facts_about(remembering({}, lookups), path), facts_about({}, path)) << path;
      }
    }
  }
}

TEST_F(SmallTree, TheKernelIsAskedOnce) {
  Lookups lookups;
  const Machine machine = remembering({}, lookups);
  const Strings names = list_folder(machine, top + "/real").names;
  ASSERT_TRUE(is_file(machine, top + "/real/file"));
  ASSERT_FALSE(remove_file(top + "/real/file"));
  EXPECT_TRUE(is_file(machine, top + "/real/file"));
  EXPECT_EQ(list_folder(machine, top + "/real").names, names);
  EXPECT_FALSE(is_file({}, top + "/real/file"));
}

}  // namespace
}  // namespace rocmprobe
