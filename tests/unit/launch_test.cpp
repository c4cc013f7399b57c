// What a launch's child has said, which GPU that is about, and what it means for `runs`.
#include "artifacts/starts/starting_points.hpp"
#include "coverage/runs/hip_to_load.hpp"
#include "coverage/runs/launches.hpp"
#include "fake_machine.hpp"
#include "sample_bytes.hpp"

namespace rocmprobe {
namespace {

const std::string all_launch_steps = "chatter\nstep\t2\ncount\t2\naddress\t0000:01:00.0\nstep\t9\n";

LaunchAnswer launch_said(const std::string& out, Ending ending = Ending::exited, const std::string& err = {}) {
  return read_launch({ending, 0, out, err, ending == Ending::exited ? "" : "went wrong"});
}

TEST(LaunchChild, PassesOnlyIfItSaysSoLastAfterEveryStepAndExits) {
  EXPECT_EQ(launch_said(all_launch_steps + "passed\t\n").end, LaunchEnd::passed);
  EXPECT_EQ(launch_said(all_launch_steps).end, LaunchEnd::ended);
  EXPECT_EQ(launch_said("").end, LaunchEnd::ended);
  EXPECT_EQ(launch_said("passed\t\n").end, LaunchEnd::ended);
  EXPECT_EQ(launch_said(all_launch_steps + "passed\t\njunk\n").end, LaunchEnd::ended);
  EXPECT_EQ(launch_said(all_launch_steps + "passed\t\n", Ending::crashed).end, LaunchEnd::ended);
  EXPECT_EQ(launch_said(all_launch_steps + "passed\t\n", Ending::timed_out).end, LaunchEnd::hung);
  EXPECT_EQ(launch_said("step\t6\nstep\t99\n").step, LaunchStep::fill);
}

TEST(LaunchChild, QuotesBothEndsOfWhatTheRuntimePrinted) {
  EXPECT_EQ(launch_said(all_launch_steps, Ending::crashed, "fault\n\t2\n3\n4\n5\n6\n\n7\n").problem,
            "went wrong, saying 'fault / 2 / ... / 5 / 6 / 7'");
}

// A bus of 0 is a GPU whose address is not known, and a negative one a GPU that HIP cannot drive.
std::vector<LaunchTarget> gpus_on_buses(const std::vector<int>& buses) {
  std::vector<LaunchTarget> gpus;
  for (const int bus : buses) {
    LaunchTarget gpu;
    gpu.device.id.processor = "gfx942";
    gpu.device.index = gpus.size();
    gpu.device.drivable = bus >= 0;
    if (bus != 0) gpu.place = {0, static_cast<std::uint64_t>(std::abs(bus)) << 8U};
    gpus.push_back(gpu);
  }
  return gpus;
}

// From a runtime that has GPUs on these buses, of which the one on bus 9 hangs.
LaunchAnswers answers_from_buses(const std::vector<int>& buses, std::size_t children) {
  LaunchAnswers answers{std::vector(children, LaunchAnswer{LaunchEnd::no_such_gpu, LaunchStep::start, buses.size()})};
  for (std::size_t i = 0; i < buses.size() && i < children; ++i) {
    answers.by_index[i] = {buses[i] == 9 ? LaunchEnd::hung : LaunchEnd::passed,
                           buses[i] == 9 ? LaunchStep::wait : LaunchStep::compare, buses.size(),
                           "0000:0" + std::to_string(buses[i]) + ":00.0"};
  }
  return answers;
}

// For each GPU ok, or the exit status of its error; and then that of the runtime's.
std::string launches_in_short(const Launches& launches) {
  const auto status = [](const Finding& error) { return std::to_string(static_cast<int>(error.exit)); };
  Strings verdicts;
  for (const GpuLaunch& gpu : launches.gpus)
    verdicts.push_back(gpu.has_passed ? "ok" : gpu.error ? status(*gpu.error) : "-");
  return join(verdicts, " ") + (launches.error ? "; " + status(*launches.error) : "");
}

std::string launched_on(const std::vector<int>& ours, const std::vector<int>& runtimes) {
  return launches_in_short(judge_launches(gpus_on_buses(ours), answers_from_buses(runtimes, ours.size()), "hip"));
}

TEST(Launch, AnAnswerCountsOnlyForTheGpuAtItsAddress) {
  EXPECT_EQ(launched_on({1, 2}, {1, 2}), "ok ok");
  EXPECT_EQ(launched_on({9, 2}, {9, 2}), "1 ok");
  EXPECT_EQ(launched_on({9, 2}, {2, 9}), "1 ok");
  EXPECT_EQ(launched_on({1, 2, 3}, {2, 3}), "1 ok ok");
  EXPECT_EQ(launched_on({1, 2}, {1, 3}), "ok 1");
  EXPECT_EQ(launched_on({-1, 2, 9}, {2, 9}), "1 ok 1");
  EXPECT_EQ(launched_on({-1}, {}), "1");
}

TEST(Launch, EachPartitionOfACardNeedsItsOwnAnswer) {
  EXPECT_EQ(launched_on({1, 1}, {1, 1}), "ok ok");
  EXPECT_EQ(launched_on({1, 1}, {1}), "ok 1");
}

TEST(Launch, AnotherNumberOfGpusIsNoPass) {
  EXPECT_EQ(launched_on({1}, {1, 2}), "ok; 3");
  EXPECT_EQ(launched_on({1, 2}, {}), "- -; 1");
  EXPECT_EQ(launched_on({0, 0}, {1, 9}), "ok 1");
  EXPECT_EQ(launched_on({0, 0}, {2}), "- -; 1");
}

TEST(Launch, AChildThatEndsBeforeItHasAnAddressCountsByItsIndex) {
  LaunchAnswers answers = answers_from_buses({2, 3}, 3);
  answers.by_index[1] = {LaunchEnd::ended, LaunchStep::start};
  EXPECT_EQ(launches_in_short(judge_launches(gpus_on_buses({-1, 2, 3}), answers, "hip")), "1 ok 1");
  answers.by_index[1] = {LaunchEnd::ended, LaunchStep::none};
  EXPECT_EQ(launches_in_short(judge_launches(gpus_on_buses({-1, 2, 3}), answers, "hip")), "1 ok 3");
}

TEST(Launch, ItNeverImprovesAVerdictAndEachRuntimeMustPass) {
  const std::vector<LaunchTarget> gpus = gpus_on_buses({1, 9, 3});
  RunsVerdict verdict{{{gpus[0].device, Truth::no}, {gpus[1].device, Truth::yes}, {gpus[2].device, Truth::yes}}, {}};
  apply_launches(judge_launches(gpus, answers_from_buses({1, 9, 3}, 3), "hip"), verdict);
  apply_launches({std::vector(3, GpuLaunch{"", true})}, verdict);
  EXPECT_EQ(verdict.gpus[0].runs, Truth::no);
  EXPECT_EQ(verdict.gpus[1].runs, Truth::no);
  EXPECT_EQ(verdict.gpus[1].launched, Truth::no);
  EXPECT_EQ(verdict.gpus[2].runs, Truth::yes);
  EXPECT_EQ(codes_of(verdict.findings), "error:launch-failed");
}

class LaunchLoading : public FakeMachine {
 protected:
  void put_linked(const std::string& path, const sample::Linking& linking = {}) {
    put(path, sample::linked(sample::host_library({}), file_name(path), linking));
  }
  // The libraries in the order of their loading, and then the variables.
  std::string loading_for(const std::string& path) {
    InstalledFiles files(options.machine);
    LibraryPaths paths(files);
    LoadCheck check(files, {});
    LoadTools tools{files, paths, check, {}};
    const Process process = find_starting_points(tools, {path}).all.at(0).process;
    const HipToLoad hip = hip_to_load(options.machine, process, runtimes_in(process).at(0));
    Strings all;
    for (const LibraryToLoad& library : hip.first) all.push_back(library.path);
    all.push_back(hip.path);
    append(all, hip.variables);
    return join(all, " ");
  }
};

TEST_F(LaunchLoading, TakesOnlyWhatHipNeedsAndLendsItTheRpath) {
  put_linked("/app/lib/libdrm.so.2");
  put_linked("/app/lib/libother.so");
  put_linked("/app/lib/libhsa-runtime64.so.1", {{"libdrm.so.2"}});
  put_linked("/app/lib/libamdhip64.so.7", {{"libhsa-runtime64.so.1"}});
  sample::Linking linking{{"libother.so", "libamdhip64.so.7"}};
  linking.rpath = "$ORIGIN/lib";
  put_linked("/app/k.so", linking);
  set("LD_LIBRARY_PATH", "here:$ORIGIN/more");
  EXPECT_EQ(loading_for("/app/k.so"),
            "/app/lib/libdrm.so.2 /app/lib/libhsa-runtime64.so.1 /app/lib/libamdhip64.so.7 "
            "LD_LIBRARY_PATH=/app/lib:here:/app/more");
}

TEST_F(LaunchLoading, LeavesAComgrThatNothingLoadsToAHipFromElsewhere) {
  put_linked("/site/libamd_comgr.so.3");
  put_linked("/site/k.so", {{"libamdhip64.so.7"}});
  put_linked("/usr/lib/libamdhip64.so.7");
  set("LD_LIBRARY_PATH", "/usr/lib");
  EXPECT_EQ(loading_for("/site"), "/usr/lib/libamdhip64.so.7 LD_LIBRARY_PATH=/usr/lib");
}

TEST_F(LaunchLoading, TakesTheComgrThatHipWouldGetByName) {
  put_linked("/app/comgr/libamd_comgr.so.3");
  put("/app/lib/libamdhip64.so.7",
      sample::linked(sample::host_library({}), "libamdhip64.so.7", {}) + std::string("libamd_comgr.so.3\0", 18));
  put_linked("/app/k.so", {{"libamd_comgr.so.3", "libamdhip64.so.7"}, "", "/app/comgr:/app/lib"});
  EXPECT_EQ(loading_for("/app/k.so"), "/app/comgr/libamd_comgr.so.3 /app/lib/libamdhip64.so.7");
}

}  // namespace
}  // namespace rocmprobe
