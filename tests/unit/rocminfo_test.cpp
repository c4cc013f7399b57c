#include "devices/rocminfo.hpp"

#include "core/decode.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

std::string agent(int number, const std::string& name, const std::string& type, const std::string& product) {
  std::string text = "*******\nAgent " + std::to_string(number) + "   \n*******\n  Name:      " + name +
                     "\n  Marketing Name:   " + product + "\n  Vendor Name:   AMD\n  Device Type:    " + type + "\n";
  if (type != "GPU") return text;
  return text + "    ISA 1\n      Name:   amdgcn-amd-amdhsa--" + name +
         ":xnack-\n    ISA 2\n      Name:   amdgcn-amd-amdhsa--gfx9-4-generic\n";
}

std::string two_gpus() {
  return "\x1b[37mROCk module is loaded\x1b[0m\n" + agent(1, "Example CPU", "CPU", "Instinct CPU") +
         agent(2, "gfx942", "GPU", "Example VF") + agent(3, "gfx950", "GPU", "Example") +
         agent(4, "aie2", "DSP", "NPU") + "*** Done ***\n";
}

std::string verdict(const std::string& bytes) {
  const Devices devices = parse_rocminfo(decode_text(bytes), "test", true);
  std::string text = status_name(devices.status) + " " + summarise(devices.all);
  for (const Finding& finding : without_notes(devices.findings)) text += " " + code_name(finding.code);
  return text;
}

std::string each_line(const std::string& before, const std::string& after) {
  return before + join(words(two_gpus(), "\n"), after + before) + after;
}

std::string utf16(const std::string& text, bool big_endian) {
  std::string bytes;
  for (const char c : text) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(Rocminfo, ReadsTheSameHoweverItWasSaved) {
  for (const std::string& bytes :
       {two_gpus(), each_line("", "\r\n"), each_line("", "\r"), each_line("> ", "\n"), each_line("\t", "\xc2\xa0\n\n"),
        each_line("2026-01-02T03:04:05.6789Z ", "\n"), each_line("#7 0.312 ", "\n"), "\xef\xbb\xbf" + two_gpus(),
        "$ rocminfo\n```\n" + two_gpus() + "```\nPlease help!", "\xff\xfe" + utf16(each_line("", "\r\n"), false),
        "\xfe\xff" + utf16(two_gpus(), true), utf16(two_gpus(), false), join(split(two_gpus(), ' '), "\xc2\xa0")}) {
    EXPECT_EQ(verdict(bytes), "ok gfx942, gfx950") << printable(bytes.substr(0, 80));
  }
}

TEST(Rocminfo, KeepsFeaturesAndMarksAVirtualFunction) {
  const Devices devices = parse_rocminfo(two_gpus(), "test", true);
  ASSERT_EQ(devices.all.size(), 2U);
  EXPECT_EQ(to_string(devices.all[0].id), "gfx942:xnack-");
  EXPECT_EQ(devices.all[0].virtual_function, true);
  EXPECT_EQ(devices.all[1].virtual_function, std::nullopt);
}

TEST(Rocminfo, AnExcerptThatMayHaveLostAGpuSaysSo) {
  const std::string text = two_gpus();
  EXPECT_EQ(verdict(text.substr(text.find("Device Type"))), "ok gfx942, gfx950");
  EXPECT_EQ(verdict(text.substr(text.find("Agent 3"))), "ok gfx950 rocminfo-incomplete");
  EXPECT_EQ(verdict(text.substr(0, text.find("Agent 3"))), "ok gfx942 rocminfo-incomplete");
  EXPECT_EQ(verdict(text.substr(0, text.find("Agent 2"))), "failed no GPU devices-failed");
  EXPECT_EQ(verdict("Name: gfx90a\nName: amdgcn-amd-amdhsa--gfx90a\nName: gfx90a\n"),
            "ok 2 x gfx90a rocminfo-incomplete");
  EXPECT_EQ(verdict("Name: amdgcn-amd-amdhsa--gfx90a\nName: amdgcn-amd-amdhsa--gfx908\n"),
            "ok gfx90a, gfx908 rocminfo-incomplete");
}

TEST(Rocminfo, AFailureIsNeverAnEmptyMachine) {
  EXPECT_EQ(verdict(agent(1, "Example CPU", "CPU", "") + "*** Done ***"), "no-gpu no GPU");
  EXPECT_EQ(verdict("ROCk module is NOT loaded, possibly no GPU devices"), "no-driver no GPU");
  EXPECT_EQ(verdict("Unable to open /dev/kfd read-write: Permission denied"),
            "no-access no GPU device-permission-denied");
  for (const std::string& text :
       {std::string(), std::string("bash: rocminfo: command not found"), two_gpus() + two_gpus(),
        two_gpus() + "Call returned HSA_STATUS_ERROR: bad", agent(1, "unknown", "GPU", "") + "*** Done ***"}) {
    EXPECT_EQ(verdict(text), "failed no GPU devices-failed");
  }
}

}  // namespace
}  // namespace rocmprobe
