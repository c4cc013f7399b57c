#include "host/files.hpp"
#include "host/glob.hpp"
#include "host/path.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

using namespace std::string_literals;

std::string decoded(const std::string& bytes) { return *as_text(bytes, "file"); }
Fault::Kind damage_of(const std::string& bytes) { return as_text(bytes, "file").fault().value().kind; }

TEST(Decode, Utf8AndUtf16OfEitherOrderReadTheSame) {
  const std::string little =
      "\xff\xfe"
      "7\0\0\x30"
      "2\0\xe9\0\x3d\xd8\0\xde\r\0\n\0"s;
  const std::string big =
      "\xfe\xff\0"
      "7\x30\0\0"
      "2\0\xe9\xd8\x3d\xde\0\0\n"s;
  const std::string expected = "7 2\u00e9\U0001f600\n";
  for (const std::string& bytes : {expected, "\ufeff7\u00a02\u00e9\U0001f600\r\n"s, little, big}) {
    for (const std::size_t padding : {0U, 1U, 2U, 4001U})
      EXPECT_EQ(decoded(bytes + std::string(padding, '\0')), expected) << printable(bytes) << padding;
  }
}

TEST(Decode, DamageIsNamed) {
  EXPECT_EQ(damage_of("6.1\0"
                      "2.0\n"s),
            Fault::zero_byte);
  EXPECT_EQ(damage_of("7\0.\0"
                      "2\0"s),
            Fault::zero_byte);  // no byte order mark
  EXPECT_EQ(damage_of("\xff\xfe\0\0"
                      "7\0\0\0"s),
            Fault::zero_byte);  // UTF-32
  EXPECT_EQ(damage_of("\xff\xfe"
                      "7\0"
                      "2"s),
            Fault::broken_utf16);  // half a character
  EXPECT_EQ(damage_of("\xff\xfe"
                      "7\0\x3d\xd8"
                      "2\0"s),
            Fault::broken_utf16);  // half a pair
}

TEST(Decode, NoStrayByteJoinsWhatIsOnEitherSide) {
  for (const std::string stray : {"\xff", "\xfe", "\xa0", "\x1b"})
    EXPECT_EQ(decoded("2" + stray + "0"), "2" + stray + "0");
  EXPECT_EQ(decoded("2\x1a"
                    "0"),
            "2\n0");
  EXPECT_EQ(decoded("\x1b[1;32m7\x1b(B\x1b[m.\x1b]0;title\a2\x1b]8;;\x1b\\"), "7.2");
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
