// Who wrote a setting, over several configures of one build tree.
#include "build/settings/reading.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

// As much of CMake as concerns one cache entry. A configure is "ARGUMENTS | STEP, STEP...", where a step is one of:
//
//   default V, force V   set(CACHE), without and with FORCE; a V of $X is worked out, and comes to X
//   variable V           set()
//   guess V              enable_language(HIP)
//   find, gate           rocmprobe's calls; after the gate, the entry is under it until `leave`
//   fail                 the project ends the configure
//
// An argument may also be NAME=V for the environment, edit=V for a cache editor, or -C with a script that caches V.
class BuildTree {
 public:
  explicit BuildTree(std::string name) : name_(std::move(name)) {}

  // What each gate was given, with what else it heard of, and then the entry that is left.
  std::string configure(const std::string& text) {
    const Strings sides = split(text, '|');
    const Strings steps = split(sides[1], ',');
    begin(words(sides[0]), steps);
    for (const std::string& step : steps) {
      const Strings parts = words(step);
      if (parts[0] == "fail") return said_ + "failed";
      run(parts[0], parts.size() > 1 ? parts[1] : "");
    }
    if (!is_new_) call(Purpose::close);
    return said_ + (entry() != nullptr ? "[" + entry()->value + "]" : "[-]");
  }

  CacheEntries cache;

 private:
  [[nodiscard]] const CacheEntry* entry() const { return find_entry(cache, name_); }
  void remove(const std::string& name) {
    erase_where(cache, [&name](const CacheEntry& own) { return own.name == name; });
  }
  void put(const CacheEntry& own) {
    remove(own.name);
    cache.push_back(own);
  }

  void begin(const Strings& arguments, const Strings& steps) {
    around_ = {};
    around_.has_language = has_language_;
    around_.run.at_start.emplace();
    variable_ = under_gate_ = std::nullopt;
    is_new_ = true;
    is_under_gate_ = false;
    said_.clear();
    Strings command{"cmake"};
    std::string script;
    for (std::string_view rest : arguments) {
      if (consume(rest, "edit=")) {
        put({name_, std::string(rest), entry() != nullptr ? entry()->help : ""});
      } else if (consume(rest, "-C")) {
        script = rest;
      } else {
        (rest[0] == '-' ? command : around_.run.at_start->environment).emplace_back(rest);
      }
    }
    around_.run.arguments = parse_cmake_arguments(command);
    erase_where(cache, [this](const CacheEntry& own) { return is_undefined(around_.run.arguments, own.name); });
    around_.run.saved = cache;
    for (const CacheEntry& own : around_.run.arguments.defined)
      put({own.name, own.value, "No help, variable specified on the command line."});
    if (!script.empty()) {
      around_.run.of_scripts = parse_list_file("set(" + name_ + " " + script + " CACHE STRING help)");
      if (entry() == nullptr) put({name_, script, "help"});
    }
    write_text(steps);
  }

  void write_text(const Strings& steps) {
    std::string code;
    for (const std::string& step : steps) {
      const Strings parts = words(step);
      if (parts[0] == "default" || parts[0] == "force")
        code += "set(" + name_ + " " + parts[1] + " CACHE STRING help" + (parts[0] == "force" ? " FORCE)" : ")");
      if (parts[0] == "find") code += "find_package(ROCmProbe)";
      if (parts[0] == "guess") code += "enable_language(HIP)";
    }
    around_.text = {assignments_in(parse_list_file(code)), commands_ahead(parse_list_file(code))};
  }

  void run(const std::string& step, const std::string& written) {
    const std::string value(trim(written, "$"));
    if (step == "force" || (step == "default" && entry() == nullptr)) {
      put({name_, value, "help"});
      if (is_under_gate_) under_gate_ = value;
    }
    if (step == "guess" && !has_language_ && entry() == nullptr && !variable_) put({name_, value, "HIP architectures"});
    if (step == "guess") around_.has_language = has_language_ = true;
    if (step == "variable") variable_ = value;
    if (step == "find") call(Purpose::search);
    if (step == "gate") gate();
    if (step == "leave") is_under_gate_ = false;
    if (step == "leave" && entry() != nullptr && entry()->help == placeholder_help) remove(name_);
  }

  void gate() {
    const GateSettings settings = call(Purpose::gate).gate;
    const CacheEntry* remembered = find_entry(cache, "ROCmProbe_ENV_" + name_);
    said_ += !settings.used.empty()  ? settings.used[0].value
             : remembered != nullptr ? "env:" + remembered->value
                                     : "none";
    for (const UserSetting& hidden : settings.hidden) said_ += " hides:" + hidden.value;
    for (const IgnoredSetting& ignored : settings.ignored) said_ += " ignores:" + ignored.value;
    said_ += settings.stale_entry.empty() && settings.unsure_entry.empty() ? " " : " stops ";
    if (entry() == nullptr) put({name_, "", std::string(placeholder_help)});
    is_under_gate_ = true;
  }

  SettingsReading call(Purpose purpose) {
    const auto stored = [this](const std::string& name) {
      const CacheEntry* own = find_entry(cache, name);
      return own != nullptr ? MaybeText(own->value) : std::nullopt;
    };
    Observed observed{name_};
    if (entry() != nullptr) observed.entry = *entry();
    observed.variable = variable_;
    observed.environment = variable_text(around_.run.at_start.value_or(Machine{}), name_);
    observed.history = stored("ROCmProbe_ENTRY_" + name_);
    observed.remembered = stored("ROCmProbe_ENV_" + name_);
    observed.is_new = std::exchange(is_new_, false);
    observed.cached_under_gate = under_gate_;
    SettingsReading reading = read_settings({purpose, {observed}, around_});
    for (const auto& [kind, own] : reading.edits) kind == CacheEdit::remove ? remove(own.name) : put(own);
    if (reading.must_repeat) said_ += "repeats ";
    return reading;
  }

  std::string name_;
  Circumstances around_;
  MaybeText variable_;
  MaybeText under_gate_;
  bool is_new_ = true;
  bool is_under_gate_ = false;
  bool has_language_ = false;
  std::string said_;
};

struct Story {
  const char* title;
  std::vector<std::pair<const char*, const char*>> configures;  // each with its outcome
  const char* name = "GPU_TARGETS";
  const char* saved = "";  // what the cache begins with
};

const Story stories[] = {
    {"TheGateLeavesNoEntry", {{"| find, gate", "none [-]"}, {"| find, default a, gate", "a [-]"}}},
    {"TheUsersEntryStaysUntilItIsWithdrawn",
     {{"-DGPU_TARGETS=a | find, default b, gate", "a [a]"},
      {"| default b, find, gate", "a [a]"},
      {"-UGPU_* | default b, find, gate", "b [-]"}}},
    {"AChangedDefaultTakesEffect",
     {{"| default a, find, gate", "a [-]"}, {"| default b, find, gate", "b [-]"}, {"| find, gate", "none [-]"}}},
    {"TheUserMayGiveWhatIsAlsoTheDefault",
     {{"-DGPU_TARGETS:STRING=a | default a, find, gate", "a [a]"}, {"| default b, find, gate", "a [a]"}}},
    {"AListThatWasWorkedOutStays", {{"| default $a, find, gate", "a [a]"}, {"| default $, find, gate", "a [a]"}}},
    {"ADefineInsideAnotherValueIsNone",
     {{"-DARGS=-DGPU_TARGETS=a | find, gate, force b", "none [-]"},
      {"-DARGS=-DGPU_TARGETS=a | find, gate", "none [-]"}}},
    {"WhatIsForcedAfterTheGateIsUndone",
     {{"-DGPU_TARGETS=a | find, gate, force b", "a [a]"}, {"| find, gate, force b", "a [a]"}}},
    {"WhatIsForcedBeforeTheGateHidesTheUsersEachTime",
     {{"-DGPU_TARGETS=a | force b, find, gate", "b hides:a [a]"},
      {"| force b, find, gate", "b hides:a [a]"},
      {"| find, gate", "a [a]"}}},
    {"AVariableHidesTheEntry", {{"-DGPU_TARGETS=a | variable b, find, gate", "b hides:a [a]"}}},
    {"OneGatesEntryDoesNotReachTheNext", {{"| find, gate, force b, leave, gate", "none none ignores:b [-]"}}},
    {"AParentsLaterListIsNoSetting",
     {{"| find, gate, leave, default $a", "none [a]"},
      {"| find, gate, leave, default $a", "none ignores:a [a]"},
      {"edit=b | find, gate, leave, default $a", "b [b]"}}},
    {"ACacheEditorMayAddAnEntry",
     {{"| find, gate", "none [-]"}, {"edit=a | find, gate", "a [a]"}, {"| find, gate", "a [a]"}}},
    {"AScriptsEntryIsTheUsers", {{"-Ca | default a, find, gate", "a [a]"}, {"| default b, find, gate", "a [a]"}}},
    {"AScriptsEntryIsNamedThoughItWasReplacedAtOnce",
     {{"-Ca | force b, find, gate", "b hides:a [a]"}, {"-Cc | force b, find, gate", "b hides:a [a]"}}},
    {"AFailedConfigureLeavesNoSetting",
     {{"| find, gate, force b, fail", "none failed"},
      {"| find, gate, fail", "none failed"},
      {"| find, gate", "none [-]"}}},
    {"AFailedConfigureLosesNoSetting",
     {{"-DGPU_TARGETS=a | find, gate, force b, fail", "a failed"}, {"| find, gate", "a [a]"}}},
    {"AFailedConfigureHidesNoNewDefault",
     {{"| find, gate, fail", "none failed"},
      {"| default a, find, gate, fail", "a failed"},
      {"| default b, find, gate", "b [-]"}}},
    {"ADefaultThatCannotBeReadTakesAnotherConfigure",
     {{"| find, gate, fail", "none failed"},
      {"| default $a, find, gate", "repeats none [-]"},
      {"| default $a, find, gate", "a [a]"}}},
    {"WhichMakeWouldNotWaitFor",
     {{"| find, gate, fail", "none failed"}, {"--check-build-system | default $a, find, gate", "none stops [-]"}}},
    {"AFailedConfigureMayHideAVariable",
     {{"| variable a, find, gate, fail", "a failed"}, {"| find, gate", "none stops [-]"}}},
    {"AFailedConfigureMayHideAScript", {{"| find, gate, fail", "none failed"}, {"-Ca | find, gate", "none stops [-]"}}},
    {"AnEditorMayFillInWhatAFailedConfigureLeft",
     {{"| find, gate, fail", "none failed"}, {"edit=a | find, gate", "a [a]"}}},
    {"ADefineCountsThoughItsConfigureNeverReachedUs",
     {{"| default $a, find, gate, fail", "a failed"},
      {"-DGPU_TARGETS=b | fail", "failed"},
      {"| default $a, find, gate", "b [b]"}}},
    {"ADefaultIsTheProjectsThoughItsConfigureNeverReachedUs",
     {{"| default a, find, gate", "a [-]"}, {"| default a, fail", "failed"}, {"| default a, find, gate", "a [-]"}}},
    {"AndSoIsAForcedList",
     {{"-DGPU_TARGETS=a | find, gate", "a [a]"}, {"| force b, fail", "failed"}, {"| find, gate, force b", "a [a]"}}},
    {"ADefaultThatIsGoneIsNotRepaired", {{"| default a, find, gate, fail", "a failed"}, {"| find, gate", "none [-]"}}},
    {"AListThatAGateHasUsedOutlastsItsParentsForce",
     {{"| find, gate, leave, force b", "a [a]"}},
     "GPU_TARGETS",
     "GPU_TARGETS:STRING=a\n"},
    {"ADefaultThatMetNoGateIsRenewed",
     {{"| default a, find", "[a]"},
      {"| default b, find, gate", "repeats a [-]"},
      {"| default b, find, gate", "b [-]"}}},
    {"CMakesGuessIsNoSettingAndStays",
     {{"| guess g, find, gate", "none ignores:g [g]"},
      {"| guess g, find, gate, force b", "none ignores:g [g]"},
      {"-DCMAKE_HIP_ARCHITECTURES=g | guess g, find, gate", "g [g]"}},
     "CMAKE_HIP_ARCHITECTURES"},
    {"AListThatReplacedTheGuessStays", {{"| guess g, force a, find, gate", "a [a]"}}, "CMAKE_HIP_ARCHITECTURES"},
    {"TheEnvironmentIsRememberedUntilAnEntryIsGiven",
     {{"GPU_TARGETS=a | find, gate", "env:a [-]"},
      {"| find, gate", "env:a [-]"},
      {"-DGPU_TARGETS=b | find, gate", "b [b]"},
      {"-UGPU_TARGETS | find, gate", "none [-]"}}},
    {"AnEntryFromBeforeRocmprobeIsTheUsers",
     {{"| default b, find, gate", "a [a]"}, {"| force b, find, gate", "b [-]"}},
     "GPU_TARGETS",
     "//help\nGPU_TARGETS:STRING=a\n"},
    {"AnEarlierReleasesEmptyEntryIsRemoved",
     {{"| default a, find, gate", "a [-]"}},
     "GPU_TARGETS",
     "//The GPU architectures to build; empty for the\n// project's choice\nGPU_TARGETS:STRING=\n"},
    {"Release11SaysWhatCameAfterTheGate",
     {{"| find, gate", "none ignores:b [b]"}},
     "GPU_TARGETS",
     "//help\nGPU_TARGETS:STRING=b\nROCmProbe_HISTORY_GPU_TARGETS:INTERNAL==b;=help;-;-\n"},
    {"Release10SaysWhatWasAGuess",
     {{"| find, gate", "none ignores:g [g]"}},
     "CMAKE_HIP_ARCHITECTURES",
     "CMAKE_HIP_ARCHITECTURES:STRING=g\n//What CMake wrote\nROCmProbe_GUESS_CMAKE_HIP_ARCHITECTURES:INTERNAL=g\n"},
};

TEST(Settings, EachStoryEndsAsItShould) {
  for (const Story& story : stories) {
    BuildTree tree(story.name);
    tree.cache = parse_cache_file(story.saved, {story.name});
    for (const auto& [configure, outcome] : story.configures)
      EXPECT_EQ(tree.configure(configure), outcome) << story.title << ": " << configure;
    EXPECT_TRUE(none_of(tree.cache, [](const CacheEntry& entry) { return is_entry_of_old_history(entry.name); }))
        << story.title;
  }
}

TEST(Settings, HelpAloneMakesNoGuess) {
  const auto writer = [](const std::string& name, const std::string& help, const std::string& code) {
    const Observed observed{name, CacheEntry{name, "gfx906", help}};
    History history;
    update_history(history, observed, {{}, {assignments_in(parse_list_file(code))}, true, true});
    return is_guess(history.last) ? "guess" : "project";
  };
  EXPECT_STREQ(writer("CMAKE_HIP_ARCHITECTURES", "HIP architectures", ""), "guess");
  EXPECT_STREQ(writer("GPU_TARGETS", "GPU targets to compile for", ""), "guess");
  EXPECT_STREQ(writer("GPU_TARGETS", "HIP architectures", ""), "project");
  EXPECT_STREQ(writer("GPU_TARGETS", "GPU targets to compile for", "set(GPU_TARGETS gfx906 CACHE STRING x)"),
               "project");
}

TEST(Settings, UnderAGateOnlyWhatItCannotHaveSeenCounts) {
  Snapshot snapshot{Purpose::gate, {{"MINE"}, {"GPU_TARGETS"}}, {}, "MINE", "gfx942"};
  for (Observed& observed : snapshot.settings) {
    observed.is_new = true;
    observed.entry = {observed.name, "gfx90a"};
  }
  snapshot.settings[1].variable = "gfx942";
  const auto used = [&snapshot] {
    Strings all;
    for (const UserSetting& setting : read_settings(snapshot).gate.used)
      all.push_back(setting.name + "=" + setting.value);
    return join(all, " ");
  };
  EXPECT_EQ(used(), "");
  snapshot.around.run.arguments = parse_cmake_arguments({"cmake", "-DMINE=gfx90a", "-DGPU_TARGETS=gfx90a"});
  EXPECT_EQ(used(), "MINE=gfx90a");
  snapshot.inherited_settings = {"MINE"};
  snapshot.settings[1].variable = "gfx908";
  EXPECT_EQ(used(), "GPU_TARGETS=gfx908");
}

TEST(Settings, TheWatchExpectsOnlyWhatTheUserGave) {
  Snapshot snapshot{Purpose::watch, {{"GPU_TARGETS", CacheEntry{"GPU_TARGETS", "gfx908"}}}};
  snapshot.settings[0].is_new = true;
  EXPECT_TRUE(read_settings(snapshot).gate.used.empty());
  snapshot.around.text.of_toolchain = {{"GPU_TARGETS", "${LIST}"}};
  EXPECT_EQ(read_settings(snapshot).gate.used.at(0).value, "gfx908");
  snapshot.around.text.of_toolchain[0].value = "gfx942";
  EXPECT_EQ(read_settings(snapshot).gate.used.at(0).value, "gfx942");
  snapshot.around.run.preset_entries = {{"GPU_TARGETS", "gfx950"}};
  EXPECT_EQ(read_settings(snapshot).gate.used.at(0).value, "gfx950");
  snapshot.around.run.arguments = parse_cmake_arguments({"cmake", "-DGPU_TARGETS=gfx90a"});
  const SettingsReading reading = read_settings(snapshot);
  EXPECT_EQ(reading.gate.used.at(0).value, "gfx90a");
  for (const CacheEdit& edit : reading.edits) EXPECT_THAT(edit.entry.name, testing::StartsWith("ROCmProbe_"));
}

TEST(Settings, AHistoryHoldsAnyText) {
  const std::string odd = "a;b,c %41 [\\'\n";
  History history{Written{odd, odd, Writer::hip_config}, Written{"", "", Writer::user}, {{odd, std::nullopt}}, true};
  history.environment = odd;
  const std::string text = encode_history(history);
  EXPECT_EQ(text.find_first_of("[\\'\n "), std::string::npos);
  const History again = decode_history(text);
  EXPECT_EQ(value_of(again.last), odd);
  EXPECT_EQ(value_of(again.kept), "");
  EXPECT_EQ(encode_history(again), text);
}

TEST(CMakeArguments, AreReadWordByWord) {
  const CMakeArguments arguments = parse_cmake_arguments(
      {"cmake", "-D", "A:STRING='x y' ", "-DB=1", "-DC=-DA=2 -DD=3", "-U", "B*", "-Cfirst", "--", "-DE=1"});
  Strings defined;
  for (const CacheEntry& entry : arguments.defined) defined.push_back(entry.name + " is " + entry.value);
  EXPECT_EQ(defined, (Strings{"A is x y", "C is -DA=2 -DD=3"}));
  EXPECT_EQ(arguments.scripts, Strings{"first"});
  EXPECT_FALSE(arguments.is_by_build_tool);
  EXPECT_TRUE(parse_cmake_arguments({"cmake", "--regenerate-during-build"}).is_by_build_tool);
  EXPECT_TRUE(parse_cmake_arguments({"/usr/bin/ccmake", "-DA=1"}).defined.empty());
}

TEST(ListFile, SkipsCommentsAndKnowsWhatIsConditional) {
  const Assignments found = assignments_in(parse_list_file(
      "\xEF\xBB\xBFSET (A a \"b;c\" CACHE STRING \"it's (\\\" # not\" FORCE)\r\n# set(B b)\n#[=[\nset(C c)\n]=]\n"
      "if((X) AND Y)\n  set(D [[d)]] # CACHE\n)\nendif()\nenable_language(HIP)\nset(E ${F} CACHE STRING \"\")\nset(G "
      "\"g"));
  Strings shown;
  for (const Assignment& own : found) {
    shown.push_back(own.name + "=" + own.value + (own.is_cached ? " cached" : "") + (own.is_forced ? " forced" : "") +
                    (own.is_conditional ? " conditional" : "") + (own.follows_language ? " late" : ""));
  }
  EXPECT_EQ(shown, (Strings{"A=a;b;c cached forced", "D=d) conditional", "E=${F} cached late", "G=g late"}));
}

}  // namespace
}  // namespace rocmprobe
