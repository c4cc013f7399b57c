#include "machine/devices/rocminfo.hpp"

#include "host/files.hpp"
#include "machine/devices/saved_output.hpp"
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
  const Devices devices = parse_saved_output(*as_text(bytes, "test"), "test");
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
        "\xfe\xff" + utf16(two_gpus(), true), join(split(two_gpus(), ' '), "\xc2\xa0")}) {
    EXPECT_EQ(verdict(bytes), "ok gfx942, gfx950") << printable(bytes.substr(0, 80));
  }
}

TEST(Rocminfo, ASpaceInLatin1HidesNoGpu) {
  std::string text = two_gpus();
  text.replace(text.rfind(" GPU"), 1, "\xa0");
  EXPECT_EQ(parse_rocminfo(*as_text(text, "test"), "test", true).status, DeviceStatus::failed);
}

TEST(Rocminfo, SortedLinesDoNotCountTheGpus) {
  EXPECT_EQ(parse_rocminfo("  Name: amdgcn-amd-amdhsa--gfx942\nName: gfx942\n", "test", true).status,
            DeviceStatus::failed);
  EXPECT_EQ(parse_rocminfo("Name: gfx942\n  Name: amdgcn-amd-amdhsa--gfx942\n", "test", true).all.size(), 1U);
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

TEST(Rocminfo, ACutThatNoHeadingFollowsSaysSo) {
  const std::string first = agent(1, "Example CPU", "CPU", "") + agent(2, "gfx942", "GPU", "");
  const std::string head = first.substr(0, first.find("    ISA 1"));
  const std::string last = agent(5, "gfx950", "GPU", "") + "*** Done ***\n";
  const std::string same_isa = "Name: amdgcn-amd-amdhsa--gfx942\n*** Done ***\n";
  for (const char* mark :
       {"...", "\xe2\x80\xa6", "> [...]", "<snip>", "(612 lines omitted)", "#7 [Output truncated]"}) {
    EXPECT_EQ(verdict(head + mark + "\n" + same_isa), "ok gfx942 rocminfo-incomplete") << mark;
    // The next heading's number shows that nothing was lost, and what stands around the run is no part of it.
    EXPECT_EQ(verdict(head + mark + "\n" + agent(3, "gfx950", "GPU", "") + "*** Done ***"), "ok gfx942, gfx950");
    EXPECT_EQ(verdict(mark + ("\n" + two_gpus()) + mark), "ok gfx942, gfx950");
  }
  EXPECT_EQ(verdict(head + last.substr(last.find("ISA 1"))), "ok gfx942 rocminfo-incomplete");
  EXPECT_EQ(verdict(head + "Device Type: GPU\n" + same_isa), "ok gfx942 rocminfo-incomplete");
  EXPECT_EQ(verdict(first + same_isa), "ok gfx942 rocminfo-incomplete");
  EXPECT_EQ(verdict(first + "Agent 3\n" + same_isa), "ok 2 x gfx942 rocminfo-incomplete");
  EXPECT_EQ(verdict(agent(1, "Example CPU", "CPU", "") + same_isa), "failed no GPU devices-failed");
  EXPECT_EQ(verdict(last.substr(last.find("ISA 1"))), "ok gfx950 rocminfo-incomplete");
  // Nobody has cut a run of our own.
  EXPECT_EQ(parse_rocminfo(first + same_isa, "test", false).status, DeviceStatus::ok);
}

TEST(Rocminfo, ACutThatLeavesNoTraceOfAGpuSaysSo) {
  const std::string rest = agent(3, "gfx950", "GPU", "") + "*** Done ***";
  EXPECT_EQ(verdict(agent(1, "Example CPU", "CPU", "") + "Agent 2\n...\n" + rest), "ok gfx950 rocminfo-incomplete");
  EXPECT_EQ(verdict("Device Type: CPU\n...\n" + rest), "ok gfx950 rocminfo-incomplete");
  EXPECT_EQ(verdict(agent(1, "gfx942", "GPU", "") + "...\n" + rest.substr(rest.find("Name:"))),
            "ok gfx942, gfx950 rocminfo-incomplete");
  EXPECT_EQ(verdict("...\nChip ID: 0(0x0)\n*** Done ***"), "failed no GPU devices-failed");
  EXPECT_EQ(verdict("ROCk module is NOT loaded\n...\n*** Done ***"), "failed no GPU devices-failed");
}

// The lines of an agent that no filter has touched.
Strings unfiltered_agent(int number, bool is_gpu) {
  const std::string pool = "Segment: GLOBAL|Allocatable: TRUE|Alloc Granule: 4KB|Alloc Alignment: 4KB|";
  return words(
      "Agent " + std::to_string(number) + "|Name: " + (is_gpu ? "gfx942" : "cpu") +
          "|Vendor Name: AMD|Feature: -|Float Round Mode: NEAR|Queue Min Size: 64|Queue Type: MULTI|Device Type: " +
          (is_gpu ? "GPU" : "CPU") + "|Cache Info:|Chip ID: 1|Cacheline Size: 64|Compute Unit: 8|Features: -|" +
          (is_gpu ? "Wavefront Size: 64|Max Work-item Per CU: 2048|" : "") + "Pool Info:|Pool 1|" + pool + "Pool 2|" +
          pool + "ISA Info:|" +
          (is_gpu ? "Name: amdgcn-amd-amdhsa--gfx942|Machine Models: LARGE|Fast f16: TRUE|FBarrier Max Size: 32" : ""),
      "|");
}

TEST(Rocminfo, AnUnmarkedCutFromOneGpuIntoALaterOneSaysSo) {
  const Strings gpu = unfiltered_agent(2, true);
  const std::string cpu = join(unfiltered_agent(1, false), "\n") + "\n";
  const auto spliced = [&](std::ptrdiff_t head, std::ptrdiff_t tail) {
    return verdict(cpu + join({gpu.begin(), gpu.begin() + head}, "\n") + "\n" +
                   join({gpu.end() - tail, gpu.end()}, "\n") + "\n*** Done ***\n");
  };
  const auto all = static_cast<std::ptrdiff_t>(gpu.size());
  EXPECT_EQ(spliced(all, 0), "ok gfx942");
  const std::pair<std::ptrdiff_t, std::ptrdiff_t> cuts[] = {{all - 1, 0},        {9, 0},       {9, 5}, {all, 2},
                                                            {all - 6, all - 10}, {all - 5, 10}};
  for (const auto& [head, tail] : cuts)
    EXPECT_EQ(spliced(head, tail), "ok gfx942 rocminfo-incomplete") << head << " " << tail;
  EXPECT_EQ(verdict(cpu + "*** Done ***"), "no-gpu no GPU");
  EXPECT_EQ(verdict(cpu.substr(0, cpu.find("Pool Info")) + "*** Done ***"), "failed no GPU devices-failed");
}

TEST(Rocminfo, AnEarlierDoneIsNotItsEnd) {
  const std::string text = two_gpus();
  EXPECT_EQ(verdict("Done\n" + text.substr(0, text.find("Agent 3"))), "ok gfx942 rocminfo-incomplete");
}

TEST(Rocminfo, OutputOfTheSmiToolsIsToldApart) {
  const auto cause = [](const std::string& text) {
    return why_none(parse_saved_output(text, "test")).message.rendered();
  };
  for (const char* text : {"GPU: 0\n  ASIC:\n    MARKET_NAME: Example\n    TARGET_GRAPHICS_VERSION: gfx942\n",
                           "GPU[0] : Device Name: Example\nGPU[0] : GFX Version: gfx942\n",
                           R"({"card0": {"Card Series": "Example", "GFX Version": "gfx942"}})",
                           "==== ROCm System Management Interface ====\nDevice Node Temp\n"})
    EXPECT_THAT(cause(text), HasSubstr("amd-smi or rocm-smi")) << text;
  EXPECT_THAT(cause("$ rocm-smi\nbash: rocminfo: command not found"), HasSubstr("command not found"));
  EXPECT_EQ(verdict("GPU[0] : GFX Version: gfx942\n" + two_gpus()), "ok gfx942, gfx950");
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

TEST(Rocminfo, AFailedRunIsReportedWithItsOwnCause) {
  const std::string failed_call = "ROCk module is loaded\nhsa api call failure at: rocminfo.cc:1\nCall returned ";
  const std::pair<std::string, const char*> cases[] = {
      {"Unable to open /dev/kfd read-write: Invalid argument", "is there, but cannot be opened (Invalid argument)"},
      {"Unable to open /dev/kfd read-write: Resource temporarily unavailable", "try again"},
      {"Unable to open /dev/kfd read-write: No such file or directory", "/dev/kfd is missing"},
      {"Unable to open /dev/kfd read-write: Keine Berechtigung", "Keine Berechtigung"},
      {failed_call + "HSA_STATUS_ERROR: A generic error has occurred.", "A generic error"},
      {failed_call + "HSA_STATUS_ERROR_OUT_OF_RESOURCES: The runtime failed", "/dev/dri"},
      {"ROCR: unsupported GPU\n" + failed_call + "HSA_STATUS_ERROR_OUT_OF_RESOURCES", "unsupported GPU"},
      {"rocminfo: symbol lookup error: undefined symbol: hsa_init", "LD_LIBRARY_PATH"},
      {"bash: rocminfo: command not found", "install rocminfo"}};
  for (const auto& [text, cause] : cases) {
    const Finding reason = why_none(parse_saved_output(text, "test"));
    EXPECT_THAT((reason.message + reason.fix).rendered(), HasSubstr(cause));
    EXPECT_THAT(reason.fix.rendered(), testing::Not(HasSubstr("save one whole run")));
  }
  EXPECT_EQ(verdict("bash: rocminfo: command not found\n" + two_gpus()), "ok gfx942, gfx950");
}

TEST(Rocminfo, AGpuThatItLeavesOutOrCouldNotOpenIsReported) {
  const std::string skipped = "Warning: Agent creation failed.\nThe GPU node has an unrecognized id.\n";
  EXPECT_EQ(verdict(skipped + two_gpus()), "ok gfx942, gfx950 rocminfo-incomplete");
  EXPECT_EQ(verdict(skipped + agent(1, "Example CPU", "CPU", "") + "*** Done ***"), "failed no GPU devices-failed");
  EXPECT_EQ(verdict("Unable to open /dev/kfd read-write: Permission denied\n" + two_gpus()),
            "ok gfx942, gfx950 device-permission-denied");
}

TEST(ListOfGpus, HasOneOnEachLine) {
  EXPECT_EQ(verdict("gfx942\ngfx942\r\n\n GFX90A:xnack- # the old one\n"), "ok 2 x gfx942, gfx90a");
  EXPECT_EQ(verdict("$ rocm_agent_enumerator\ngfx000\ngfx1100\ngfx11-generic\n"), "ok gfx1100");
  EXPECT_EQ(verdict("sm_90\ngfx1250-strict"), "ok gfx1250-strict");
  EXPECT_EQ(verdict("gfx000\n"), "no-gpu no GPU");
}

TEST(ListOfGpus, OneThatShowsItIsFromRocminfoCountsNoGpuTwice) {
  EXPECT_EQ(verdict("gfx90a\ngfx90a:xnack-\ngfx90a\ngfx90a:xnack-\n"), "ok 2 x gfx90a");
  EXPECT_EQ(verdict("$ rocminfo | grep -o 'gfx[0-9]*'\ngfx1030\ngfx1030\n"), "failed no GPU devices-failed");
}

TEST(ListOfGpus, ALineThatIsNoGpuIsNeverSkipped) {
  for (const char* text :
       {"gfx942\ngfx942 gfx950\n", "gfx942\ngfx94\n", "gfx942\ngfx110", "gfx942\n   8 gfx950\n",
        "gfx942\ngfx90a:xnack\n", "gfx942;gfx950\n", "gfx11-generic\n", "gfx942\nFailed to get device count\n"}) {
    EXPECT_EQ(verdict(text), "failed no GPU devices-failed") << text;
  }
}

}  // namespace
}  // namespace rocmprobe
