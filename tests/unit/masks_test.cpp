// The expected lists are what the real HIP 6.3 runtime gives under the simulated driver.
#include "machine/devices/masks.hpp"

#include "machine/devices/overrides.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

std::string chosen(Selection (*select)(std::string_view, const Strings&), const char* mask) {
  const Strings uuids{"GPU-a1a1a1a1a1a1a1a1", "GPU-a2a2a2a2a2a2a2a2", "GPU-a3a3a3a3a3a3a3a3", "GPU-XX"};
  std::string digits;
  for (const std::size_t position : select(mask, uuids).chosen) digits += std::to_string(position);
  return digits;
}

TEST(Masks, TheTwoRuntimesReadTheSameTextDifferently) {
  const struct {
    const char* mask;
    const char* rocr;
    const char* hip;
  } cases[] = {{"", "", ""},
               {" ", "", ""},
               {"3,0", "30", "30"},
               {"-1", "", ""},
               {"0,-1,1", "0", "0"},
               {"1,9,2", "1", "1"},
               {"1,1,2", "1", "12"},
               {"1, 2", "12", "1"},
               {"1 ,2", "12", ""},
               {"1 2", "", ""},
               {"1,", "1", "1"},
               {",1", "", ""},
               {"1,,2", "", "1"},
               {"01", "1", ""},
               {"+1", "1", ""},
               {"0x1", "1", ""},
               {"1x", "", ""},
               {"all", "", ""},
               {"0,1,2,3,,", "0123", "0123"},
               {"\"2\"", "", "2"},
               {"GPU-a3", "2", "2"},
               {"gpu-A3", "2", ""},
               {"GPU-a", "", "0"},
               {"GPU-", "", "0"},
               {"GPU-XX", "", "3"},
               {"GPU-a2,1,0", "1", "10"}};
  for (const auto& example : cases) {
    EXPECT_EQ(chosen(select_as_rocr, example.mask), example.rocr) << "ROCR_VISIBLE_DEVICES=" << example.mask;
    EXPECT_EQ(chosen(select_as_hip, example.mask), example.hip) << "HIP_VISIBLE_DEVICES=" << example.mask;
  }
}

TEST(Overrides, AreExactlyThreeDecimalNumbers) {
  EXPECT_EQ(parse_override("9.0.10"), "gfx90a");
  EXPECT_EQ(parse_override(" 10.3.0"), "gfx1030");
  for (const char* value : {"", "10.3", "10.3.0.0", "10.3.0 ", "9.0.a", "gfx1030", "64.0.0", "9.256.0"}) {
    EXPECT_EQ(parse_override(value), std::nullopt) << value;
  }
}

}  // namespace
}  // namespace rocmprobe
