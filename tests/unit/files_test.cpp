// A file query gives found, absent or a fault, in a sysroot and outside one.
#include "fake_machine.hpp"
#include "host/file_search.hpp"

namespace rocmprobe {
namespace {

class Files : public FakeMachine, public testing::WithParamInterface<bool> {
 protected:
  Files() {
    put("/real/file", "7.0");
    put_link("/link", "real");
    put_link("/dead", "gone");
    put_link("/loop", "loop");
  }
  [[nodiscard]] const Machine& machine() const { return GetParam() ? options.machine : own_files; }
  [[nodiscard]] std::string at(const std::string& path) const { return GetParam() ? path : outside(path); }

  template <class Value>
  [[nodiscard]] std::string state_of(const Found<Value>& found) const {
    if (const auto& fault = found.fault()) return "fault at " + fault->path.substr(at("").size());
    return found.or_refuse() ? "found" : "absent";
  }
};
INSTANTIATE_TEST_SUITE_P(InASysroot, Files, testing::Bool());

TEST_P(Files, EveryQueryTellsAFaultFromAnAbsence) {
  const std::pair<const char*, const char*> cases[] = {
      {"/link/file", "found"},         {"/link/absent", "absent"},  {"/absent/file", "absent"},
      {"/real/file/below", "absent"},  {"/dead", "fault at /dead"}, {"/dead/file", "fault at /dead"},
      {"/loop/file", "fault at /loop"}};
  for (const auto& [path, state] : cases) {
    EXPECT_EQ(state_of(look_at(machine(), at(path))), state) << path;
    EXPECT_EQ(state_of(real_path(machine(), at(path))), state) << path;
    EXPECT_EQ(state_of(read_file(machine(), at(path), 100)), state) << path;
    EXPECT_EQ(state_of(is_executable(machine(), at(path))), state) << path;
  }
  EXPECT_EQ(*list_folder(machine(), at("/link")), Strings{"file"});
  EXPECT_EQ(state_of(list_folder(machine(), at("/absent"))), "absent");
  EXPECT_EQ(state_of(list_folder(machine(), at("/dead"))), "fault at /dead");
}

TEST_P(Files, WhatIsThereAndCannotBeReadIsAFault) {
  EXPECT_EQ(read_file(machine(), at("/real"), 100).fault().value().kind, Fault::not_regular);
  EXPECT_EQ(read_file(machine(), at("/real/file"), 2).fault().value().kind, Fault::too_large);
  EXPECT_EQ(*read_file(machine(), at("/real/file"), 3), "7.0");
}

TEST_P(Files, AFaultThatNobodyAccountsForIsCannotTell) {
  const Finding finding = refusal_of([this] { static_cast<void>(*look_at(machine(), at("/dead/file"))); });
  EXPECT_EQ(finding.exit, Exit::cannot_tell);
  EXPECT_EQ(finding.from, at("/dead"));
}

TEST_P(Files, ASearchGoesOnPastAFaultAndKeepsIt) {
  Faults faults;
  EXPECT_EQ(FileSearch(machine(), faults).find_paths(at("/"), "*/file"), (Strings{at("/link/file"), at("/real/file")}));
  ASSERT_EQ(faults.size(), 2U);
  EXPECT_EQ(faults[0].kind, Fault::dead_link);
  EXPECT_EQ(faults[1].path, at("/loop"));
}

}  // namespace

}  // namespace rocmprobe
