#include "core/decode.hpp"
#include "host/glob.hpp"
#include "host/path.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

using namespace std::string_literals;

TEST(Decode, AsciiReadsTheSameInEveryEncoding) {
  for (const std::string& bytes : {"7 2\n"s,
                                   "\xef\xbb\xbf"
                                   "7\xc2\xa0"
                                   "2\r\n"s,
                                   "\xff\xfe"
                                   "7\0 \0"
                                   "2\0\r\0\n\0"s,
                                   "\xfe\xff\0"
                                   "7\0\xa0\0"
                                   "2\0\n"s,
                                   "\xff\xfe\0\0"
                                   "7\0\0\0 \0\0\0"
                                   "2\0\0\0\n\0\0\0"s}) {
    EXPECT_EQ(decode_text(bytes), "7 2\n") << printable(bytes);
  }
  EXPECT_EQ(decode_text("voil\xc3\xa0"), "voil\xc3\xa0");
}

TEST(Numbers, AreDigitsAndNothingElse) {
  EXPECT_EQ(parse_unsigned("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"", "+1", "-1", " 1", "1 ", "0x1", "18446744073709551616"})
    EXPECT_EQ(parse_unsigned(text), std::nullopt) << text;
  EXPECT_EQ(to_hex(0) + " " + to_hex(10, 2) + " " + to_hex(UINT64_MAX, 2), "0 0a ffffffffffffffff");
}

TEST(Glob, AnEscapedTextMatchesOnlyItself) {
  EXPECT_TRUE(matches_glob("a[1]*?\\", escape_glob("a[1]*?\\")));
  EXPECT_FALSE(matches_glob("a1xy", escape_glob("a[1]*?")));
}

TEST(Path, AFinalSlashMakesNoDifference) {
  EXPECT_EQ(parent_path("/opt/rocm/") + " " + file_name("/opt/rocm//"), "/opt rocm");
  EXPECT_EQ(parent_path("/opt") + " " + parent_path("/") + " " + parent_path("lib.so"), "/ / .");
}

}  // namespace
}  // namespace rocmprobe
