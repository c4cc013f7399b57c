#include "core/version.hpp"

#include "core/releases.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

std::string shown(const std::optional<Version>& version) { return version ? to_string(*version) : "unknown"; }

TEST(Version, SuffixesAreDroppedAndMissingPartsAreZero) {
  const std::pair<const char*, const char*> cases[] = {
      {"7.2.4", "7.2.4"},       {"7.14", "7.14.0"},       {"7", "7.0.0"},
      {"6.0.0-66", "6.0.0"},    {"7.10.0rc2", "7.10.0"},  {"10.1.0a20260811+bkc.20260814", "10.1.0"},
      {"6.3.0.60300", "6.3.0"}, {"7.10.0~rc1", "7.10.0"}, {"7.10.0.dev0+abc", "7.10.0"},
      {" v7.0\n", "7.0.0"},     {"7.0rc1", "7.0.0"},      {"5.2.21153-0", "5.2.21153"}};
  for (const auto& [text, wanted] : cases) EXPECT_EQ(shown(parse_version(text)), wanted) << text;
}

TEST(Version, WhatIsNoVersionIsNeverZero) {
  for (const char* text : {"", "abc", "0", "0.0.0", "7.", "7..2", "7,2", "7.x", "7.2.x", "7-2", "7_2", "7.1O.0", "-7.0",
                           "70204", "7.0 6.4", "7.99999999999"}) {
    EXPECT_EQ(shown(parse_version(text)), "unknown") << text;
  }
}

TEST(Version, TenIsNewerThanSeven) {
  EXPECT_LT(compare({7, 2, 4}, {10, 1, 0}), 0);
  EXPECT_GT(compare({7, 10, 0}, {7, 9, 5}), 0);
  EXPECT_EQ(compare({7, 0, 2}, {7, 0, 0}, 2), 0);
}

TEST(Version, EachComponentPacksItsOwnWay) {
  EXPECT_EQ(version_int(Component::rocm, {10, 1, 0}), 100100U);
  EXPECT_EQ(version_int(Component::hip, {7, 2, 53211}), 70253211U);
  EXPECT_EQ(version_int(Component::rocm, {7, 0, 100}), std::nullopt);  // 7.1.0's
  EXPECT_EQ(version_int(Component::rocm, {7, 100, 0}), std::nullopt);
  EXPECT_EQ(version_int(Component::hip, {7, 0, 100'000}), std::nullopt);
  EXPECT_EQ(to_string(version_from_int(Component::hip, 60342134)), "6.3.42134");
}

TEST(Version, RocmIsInferredOnlyWhereHipSettlesIt) {
  EXPECT_EQ(shown(infer_rocm({5, 2, 21153})), "5.2.3");
  EXPECT_EQ(shown(infer_rocm({7, 1, 52801})), "7.1.0");
  EXPECT_EQ(shown(infer_rocm({7, 2, 53210})), "7.2.0");
  EXPECT_EQ(shown(infer_rocm({7, 17, 26434})), "10.2.0");
  EXPECT_EQ(shown(infer_rocm({6, 2, 1})), "6.2.0");
  EXPECT_EQ(shown(infer_rocm({6, 5, 50421})), "unknown");
  EXPECT_EQ(shown(infer_rocm({7, 2, 53150})), "unknown");
  EXPECT_EQ(shown(infer_rocm({4, 5, 1})), "unknown");
}

}  // namespace
}  // namespace rocmprobe
