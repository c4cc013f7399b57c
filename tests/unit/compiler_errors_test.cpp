// What a compiler's failure is put down to.
#include "build/targets/compiler_errors.hpp"

#include "support.hpp"

namespace rocmprobe {
namespace {

Outcome failed_saying(const std::string& err) { return {Ending::exited, 1, {}, err, "exited with status 1"}; }

TEST(CompilerErrors, TheCauseIsFoundBehindWhatFollowsFromIt) {
  const std::string not_run = "clang: error: unable to execute command: No such file or directory\n";
  const std::string loader = "/" + std::string(300, 'x') + "/lld: error while loading shared libraries: libxml2.so.2";
  const struct {
    std::string err;
    Trouble trouble;
    std::string words;
  } rows[] = {
      {not_run + loader, Trouble::cannot_start, loader},
      {not_run, Trouble::no_program, "unable to execute command: No such file or directory"},
      {"wrapper.h:50:10: fatal error: 'cmath' file not found", Trouble::no_cxx_headers, "'cmath' file not found"},
      {"k.hip:1:10: fatal error: 'hip/hip.h' file not found", Trouble::none, "'hip/hip.h' file not found"},
      {"ccache: error: Permission denied", Trouble::launcher, "ccache: error: Permission denied"},
      {"sccache: warning: slow\nk.hip:1:1: error: unknown type; sorry", Trouble::none, "unknown type; sorry"},
      {"lld: error: undefined symbol: f\nclang: error: link failed", Trouble::none, "lld: error: undefined symbol: f"}};
  for (const auto& [err, trouble, words] : rows) {
    const Diagnosis diagnosis = diagnose(failed_saying(err));
    EXPECT_EQ(diagnosis.trouble, trouble) << err;
    EXPECT_EQ(quoted_words(diagnosis), "'" + words + "'");
  }
}

TEST(CompilerErrors, MissingHeadersAreThoseOfTheSelectedGcc) {
  const std::string gcc = selected_gcc(failed_saying("Selected GCC installation: /usr/bin/../lib/gcc/x86_64/14\n"));
  const Obstacle obstacle = compiler_broke("clang++", failed_saying("error: 'cmath' file not found"), {}, gcc);
  EXPECT_THAT(obstacle.fix.rendered(),
              testing::AllOf(HasSubstr("/usr/lib/gcc/x86_64/14"), HasSubstr("libstdc++-14-dev")));
  EXPECT_FALSE(obstacle.certain);
}

}  // namespace
}  // namespace rocmprobe
