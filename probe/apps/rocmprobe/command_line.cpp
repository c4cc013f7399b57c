#include "apps/rocmprobe/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "requirements/launch.hpp"

namespace rocmprobe {
namespace {

// CLI11 reads "[a,b]" as a list and "{}" as an empty one. Such an argument gets this after it, which none can hold.
constexpr char as_it_is = '\0';

std::string unmarked(const std::string& value) { return value.substr(0, value.find(as_it_is)); }

// An option that tells "given but empty" from "not given". The last one given counts.
template <class Text>
void add_text(CLI::App& app, const std::string& name, const std::string& type, Text& text, const std::string& help) {
  const auto store = [&text](const CLI::results_t& values) {
    text = unmarked(values.back());
    return true;
  };
  app.add_option(name, store, help)->type_name(type)->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void add_many(CLI::App& app, const std::string& name, const std::string& type,
              const std::function<void(const Strings&)>& store, const std::string& help) {
  const auto callback = [store](CLI::results_t values) {
    std::transform(values.begin(), values.end(), values.begin(), unmarked);
    store(values);
    return true;
  };
  CLI::Option* option = app.add_option(name, callback, help)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (name[0] != '-') option->expected(1, -1)->allow_extra_args();
  option->type_name(type);
}

void add_texts(CLI::App& app, const std::string& name, const std::string& type, Strings& texts,
               const std::string& help) {
  add_many(
      app, name, type, [&texts](const Strings& values) { texts = values; }, help);
}

// Given more than once, the lists add up. An empty one stays empty, to be refused.
void add_list(CLI::App& app, const std::string& name, const std::string& type, std::optional<GivenText>& list,
              const std::string& help) {
  const auto store = [&list, name](const Strings& values) {
    list = {name == "LIST" ? "the list" : name, is_member(values, "") ? "" : join(values, ",")};
  };
  add_many(app, name, type, store, help);
}

void add_common_options(CLI::App& app, OptionFlags& flags) {
  add_text(app, "--root", "DIR", flags.root, "The install [ROCM_PATH]");
  add_text(app, "--sysroot", "DIR", flags.sysroot, "Probe the machine whose files are under DIR [ROCMPROBE_SYSROOT]");
  add_text(app, "--devices-from", "X", flags.devices_from,
           "auto, kfd, hip, rocminfo, none, a saved topology folder, saved\noutput of rocminfo or hipInfo, or a file "
           "that lists GPUs\n"
           "(- is stdin) "
           "[ROCMPROBE_DEVICES_FROM]");
  add_text(app, "--assume-rocm", "V", flags.assume_rocm, "Take this ROCm version as given [ROCMPROBE_ASSUME_ROCM]");
  add_text(app, "--assume-hip", "V", flags.assume_hip, "Take this HIP version as given [ROCMPROBE_ASSUME_HIP]");
  add_text(app, "--compiler", "PATH", flags.compiler, "The HIP compiler, or none [HIPCXX]");
  app.add_flag("--no-runtime", flags.no_runtime, "Never load HIP or run rocminfo [ROCMPROBE_NO_RUNTIME]");
  add_text(app, "--timeout", "SECONDS", flags.timeout, "For each child process; the default is 30 [ROCMPROBE_TIMEOUT]");
  app.add_flag("--strict", flags.strict, "Warnings fail [ROCMPROBE_STRICT]");
}

void add_no_options(CLI::App& /*command*/, Invocation& /*invocation*/) {}

void add_get_options(CLI::App& get, Invocation& invocation) {
  add_texts(get, "KEY", "", invocation.names, "Such as ROCM_VERSION, HIP_VERSION, DEVICE_ARCHS or DEVICE_FP8");
  add_text(get, "--sep", "S", invocation.separator, "What joins a list; the default is ;");
}

void add_env_options(CLI::App& env, Invocation& invocation) {
  add_text(env, "--prefix", "P", invocation.prefix, "Put P before every name");
  add_text(env, "--need", "LIST", invocation.need,
           "The versions that must be known: rocm,hip (the default), one, or none");
}

void add_archs_options(CLI::App& archs, Invocation& invocation) {
  add_texts(archs, "NAME", "", invocation.names, "An architecture, a family or a product");
}

void add_libs_options(CLI::App& libs, Invocation& invocation) {
  add_texts(libs, "NAME", "", invocation.names, "A library, such as rocblas");
}

void add_targets_options(CLI::App& targets, Invocation& invocation) {
  TargetQuery& query = invocation.query;
  add_list(targets, "LIST", "", query.list, "Build these, whatever GPU_TARGETS and similar variables say");
  add_list(targets, "--default", "LIST", query.defaults,
           "Build these, unless the user sets GPU_TARGETS or a similar variable");
  add_text(targets, "--setting", "NAME", invocation.setting,
           "The project's own environment variable, read before GPU_TARGETS");
  add_list(targets, "--optional", "LIST", query.optional, "Also build these, or drop them with a warning");
  add_list(targets, "--supported", "LIST", query.supported, "The only architectures that the project can build");
  targets.add_flag("--drop-unsupported", query.drop_unsupported,
                   "Drop with a warning what the user sets and --supported lacks");
  add_list(targets, "--allow-drop", "LIST", query.allow_drop,
           "A drop of one of these is a note, not a warning [ROCMPROBE_ALLOW_DROP]");
  add_list(targets, "--min", "ARCH=V", query.floors,
           "The oldest version that may build ARCH: gfx950=rocm7.0 or gfx950=hip6.4");
  add_list(targets, "--needs", "LIST", query.needs,
           "Libraries such as rocblas, which must serve each target;\nwith ROCMPROBE_NEEDS=warn, one that lacks a "
           "target only warns");
  targets.add_flag("--compile", query.compile, "Confirm each target with a real compile");
  add_text(targets, "--sep", "S", invocation.separator, "What joins the text result; the default is ;");
}

// Each time that it is given is one requirement.
void add_requirement(CLI::App& app, const std::string& name, const std::string& type, std::vector<GivenText>& list,
                     const std::string& help) {
  const auto store = [&list, name](const Strings& values) {
    for (const std::string& value : values) list.push_back({name, value});
  };
  add_many(app, name, type, store, help);
}

void add_check_options(CLI::App& check, Invocation& invocation) {
  CheckQuery& query = invocation.check;
  add_requirement(check, "--rocm", "SPEC", query.rocm, "7.0, >=6.4,<8, or a URL or image that pins a version");
  add_requirement(check, "--hip", "SPEC", query.hip, "The same for HIP's version, which is another number");
  add_requirement(check, "--device", "ARCH", query.devices, "A visible GPU is this, or one of this list");
  add_requirement(check, "--fp8", "ENC", query.fp8, "A visible GPU has this encoding: ocp, fnuz or none");
  add_requirement(check, "--lib", "NAME[SPEC]", query.libraries, "A library is installed: rocblas, or rocblas>=4.4");
  add_texts(check, "--min-devices", "N", query.min_devices, "At least N GPUs are usable");
  add_texts(check, "--torch", "DIR", query.torch, "The torch in this site-packages was built for this install");
  check.add_flag_callback(
      "--launch", [&query] { query.launch = require_launches; }, "Each visible GPU really runs a kernel");
}

void add_rule_options(CLI::App& command, AuditRules& rules) {
  command.add_flag("--kernels", rules.kernels, "Every kernel that the host can launch must be in the GPU code");
  add_texts(command, "--allow-kernel", "GLOB", rules.allowed_kernels, "These kernels may be missing");
  add_texts(command, "--ignore", "GLOB", rules.ignored,
            "Leave out the matching files; for runs, also packages. May be repeated");
}

void add_runs_options(CLI::App& runs, Invocation& invocation) {
  RunsQuery& query = invocation.runs;
  add_texts(runs, "PATH", "", query.paths, "Programs, libraries, or folders such as a Python environment");
  add_list(runs, "--on", "LIST", query.on, "Ask about these architectures, or all, and not the visible GPUs");
  runs.add_flag("--launch", query.launch, "Also run a kernel on each GPU, with the HIP runtime that PATH loads");
  add_rule_options(runs, query.rules);
}

void add_lease_options(CLI::App& lease, Invocation& invocation) {
  add_text(lease, "--gpus", "N", invocation.lease.gpus, "How many GPUs the command gets; the default is 1");
  add_list(lease, "--device", "ARCH", invocation.lease.devices, "Each must be this, or one of this list");
  add_text(lease, "--fp8", "ENC", invocation.lease.fp8, "Each must have this encoding: ocp, fnuz or none");
}

void add_audit_options(CLI::App& audit, Invocation& invocation) {
  AuditQuery& query = invocation.audit;
  add_texts(audit, "PATH", "", query.paths, "Binaries, folders, wheels, tarballs, packages or saved images");
  add_list(audit, "--expect", "LIST", query.expect, "All GPU code must serve these; native asks whether it runs here");
  audit.add_flag("--allow-partial", query.rules.allow_partial,
                 "Some of a binary's source files may lack an architecture");
  add_rule_options(audit, query.rules);
  add_texts(audit, "--baseline", "OLD", query.baseline, "Every file must still serve the GPUs that it served in OLD");
  add_texts(audit, "--for-hip", "V", query.for_hip, "This version of HIP must be able to load every file");
  audit.add_flag("--sizes", invocation.sizes, "Show the bytes of GPU code for each architecture");
}

struct Command {
  const char* name;
  const char* summary;
  const char* formats;  // the default first
  void (*add_options)(CLI::App& command, Invocation& invocation);
  Answer (*answer)(const Options& options, const Invocation& invocation);
  const char* examples;
};

constexpr Command command_table[] = {
    {"report", "Show the versions, the GPUs and any problems (the default)", "text json", add_no_options, answer_report,
     "  rocmprobe\n  rocmprobe --format json\n  rocminfo | rocmprobe --devices-from -"},
    {"get", "Print one value", "text", add_get_options, answer_get,
     "  rocmprobe get ROCM_VERSION\n  rocmprobe get DEVICE_ARCHS --sep ,"},
    {"env", "Print every value as an assignment", "sh dotenv", add_env_options, answer_env,
     "  eval \"$(rocmprobe env || echo false)\" || exit\n  rocmprobe env --format dotenv >> \"$GITHUB_ENV\""},
    {"archs", "Show the table of architectures", "text json", add_archs_options, answer_archs,
     "  rocmprobe archs\n  rocmprobe archs MI355X gfx110X-all"},
    {"libs", "Show the install's libraries, and the GPUs that each serves", "text json", add_libs_options, answer_libs,
     "  rocmprobe libs\n  rocmprobe libs rocblas --format json"},
    {"targets", "Decide which architectures to build", "text json sh dotenv make", add_targets_options, answer_targets,
     "  rocmprobe targets gfx90a,gfx942 --optional gfx950\n  rocmprobe targets --default gfx942 --compile --format "
     "json"},
    {"check", "Check the install and the GPUs against requirements", "text json markdown", add_check_options,
     answer_check,
     "  rocmprobe check --rocm '>=6.4,<8' --device gfx942\n  rocmprobe check --rocm \"$INDEX_URL\" --rocm \"$IMAGE\"\n "
     " rocmprobe check --launch"},
    {"audit", "List the GPU code in built files, and check that it is all there", "text json markdown",
     add_audit_options, answer_audit,
     "  rocmprobe audit libkernels.so\n  rocmprobe audit dist/*.whl --expect gfx942,gfx950 --kernels\n"
     "  rocmprobe audit k-1.1.tar.gz --baseline k-1.0.tar.gz --sizes\n"
     "  rocmprobe audit lib/ --expect native"},
    {"runs", "Say whether a program and all that it loads will run on a GPU", "text json markdown", add_runs_options,
     answer_runs,
     "  rocmprobe runs ./app\n  rocmprobe runs .venv --on gfx942,gfx950\n  rocmprobe --sysroot image runs /usr/bin/app "
     "--on gfx1201"},
    {"lease", "Run the command after -- on GPUs of its own, once they are free", "text", add_lease_options,
     answer_lease,
     "  rocmprobe lease -- pytest tests/attention.py\n  rocmprobe lease --gpus 2 --device gfx942,gfx950 -- "
     "./all_reduce"},
};

const Command& command_named(const std::string& name) {
  return *first_of(command_table, [&name](const Command& command) { return command.name == name; });
}

void add_commands(CLI::App& app, Invocation& invocation) {
  for (const Command& command : command_table) {
    CLI::App& own = *app.add_subcommand(command.name, command.summary)->group("Commands");
    command.add_options(own, invocation);
    if (const Strings formats = words(command.formats); formats.size() > 1)
      add_text(own, "--format", "FORMAT", invocation.format,
               in_words(formats, "or") + "; the default is " + formats[0]);
  }
}

constexpr const char* main_footer = R"text(Examples:
  rocmprobe                                           what this machine has
  rocmprobe get HIP_VERSION                           one value
  eval "$(rocmprobe env || echo false)" || exit       fills rocm_version_arr and the rest
  rocmprobe targets gfx90a,gfx942 --optional gfx950   what to build here
  rocmprobe check --rocm 7.0 --device gfx950          whether this is the right machine
  rocmprobe audit dist/*.whl --expect gfx950          whether that is what shipped
  rocmprobe runs .venv                                whether that will run here
  rocmprobe lease -- pytest                           a GPU of its own for a command

Exit status: 0 yes, 1 no, 2 bad usage or input, 3 cannot tell.
`rocmprobe COMMAND --help` shows a command's own options.)text";

// The examples are no footer of CLI11's, since its later versions reflow those.
std::string help_text(const CLI::App& app) {
  const std::string options = std::string(trim(app.help())) + "\n\n";
  if (app.get_subcommands().empty()) return options + main_footer + "\n";
  return options + "Examples:\n" + command_named(app.get_subcommands()[0]->get_name()).examples +
         "\n\n`rocmprobe --help` lists the options of every command.\n";
}

// CLI11 wants them last to first.
Strings for_cli11(const Strings& arguments) {
  Strings prepared;
  bool takes_options = true;
  for (const std::string& argument : arguments) {
    takes_options = takes_options && argument != "--";
    if (takes_options && (starts_with(argument, "--offload-arch=") || starts_with(argument, "--amdgpu-target="))) {
      prepared.push_back(" " + argument);  // a list of targets, not an option of ours
    } else if (takes_options && starts_with(argument, "--") && argument.find('=') == argument.size() - 1) {
      prepared.insert(prepared.end(), {argument.substr(0, argument.size() - 1), ""});  // or it would take the next word
    } else if (ends_with(argument, "]") || ends_with(argument, "}")) {
      prepared.push_back(argument + as_it_is);
    } else {
      prepared.push_back(argument);
    }
  }
  std::reverse(prepared.begin(), prepared.end());
  return prepared;
}

void keep_command_and_format(const CLI::App& app, Invocation& invocation) {
  for (const CLI::App* level : {&app, app.get_subcommands().empty() ? &app : app.get_subcommands()[0]}) {
    if (level != &app) invocation.command = level->get_name();
    const CLI::Option* format = level->get_option_no_throw("--format");
    if (format != nullptr && format->count() > 0) invocation.format = format->results().back();
  }
}

void parse_own_arguments(const Strings& arguments, Invocation& invocation) {
  CLI::App app(
      "Says which ROCm, HIP and GPUs a machine has, decides which architectures\na build targets, and proves that the "
      "result holds them and will run.",
      "rocmprobe");
  app.fallthrough()->require_subcommand(0, 1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", "rocmprobe " ROCMPROBE_VERSION, "Print the version and exit");
  add_common_options(app, invocation.flags);
  add_text(app, "--format", "FORMAT", invocation.format, "text or json; some commands have others");
  add_commands(app, invocation);
  try {
    app.parse(for_cli11(arguments));
  } catch (const CLI::CallForHelp&) {
    invocation.help = help_text(app);
  } catch (const CLI::CallForVersion& version) {
    invocation.help = std::string(version.what()) + "\n";
  } catch (const CLI::ParseError& error) {
    keep_command_and_format(app, invocation);
    if (invocation.command == "lease" && dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr)
      refuse(malformed(Code::usage, error.what(), "put -- before the command, and see `rocmprobe lease --help`"));
    const std::string command = app.get_subcommands().empty() ? "" : invocation.command + " ";
    refuse(malformed(Code::usage, error.what(), "see `rocmprobe " + command + "--help`"));
  }
  keep_command_and_format(app, invocation);
  // CLI11 parses a command that follows --, and then does not list it.
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->parsed() && command->get_name() != invocation.command)
      refuse(malformed(Code::usage, "the command `" + command->get_name() + "` comes after --", "leave out the --"));
  }
}

}  // namespace

void parse_command_line(const Strings& arguments, Invocation& invocation) {
  // The words of a leased command are not ours to read.
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  if (dashes != arguments.end() && std::find(arguments.begin(), dashes, "lease") != dashes) {
    parse_own_arguments({arguments.begin(), dashes}, invocation);
    invocation.lease.command.assign(dashes + 1, arguments.end());
    if (invocation.command == "lease") return;
    invocation = {};
  }
  parse_own_arguments(arguments, invocation);
}

Answer answer_command(const Options& options, Invocation invocation) {
  const Command& command = command_named(invocation.command);
  const Strings formats = words(command.formats);
  if (invocation.format.empty()) invocation.format = formats[0];
  if (is_member(formats, invocation.format)) return command.answer(options, invocation);
  refuse(malformed(Code::usage, "`" + invocation.command + "` has no format " + in_quotes(invocation.format),
                   "give --format " + in_words(formats, "or")));
}

}  // namespace rocmprobe
