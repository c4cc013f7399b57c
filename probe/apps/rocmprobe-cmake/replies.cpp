#include "apps/rocmprobe-cmake/replies.hpp"

#include "apps/rocmprobe-cmake/find_reply.hpp"
#include "apps/rocmprobe-cmake/gate_replies.hpp"
#include "apps/rocmprobe-cmake/project_request.hpp"
#include "apps/rocmprobe-cmake/test_step.hpp"
#include "commands/check.hpp"
#include "commands/filter.hpp"
#include "commands/verify.hpp"
#include "machine/install/build_paths.hpp"

namespace rocmprobe {
namespace {

struct ConfigureCall {
  Call& call;
  RunLog& runs;
  const AuditCalls* audit;
};

// The reply that `work` gives from the options, or the finding that ended it. The request must have been taken.
template <class Work>
Reply serve(const ConfigureCall& in, Work work) {
  Reply reply;
  reply.findings = findings_or_failure([&] {
    Options options = in.call.finish().options;
    options.runs = &in.runs;
    return (reply = work(options)).findings;
  });
  return reply;
}

// The same for a function that does nothing where the platform is not AMD's.
template <class Work>
Reply serve_for_amd(const ConfigureCall& in, Work work) {
  return serve(in, [&](const Options& options) {
    const auto left_alone = why_left_alone(options, "rocmprobe_" + in.call.command() + "()");
    return left_alone ? Reply{reply_variable("left_alone", "TRUE"), {*left_alone}} : work(options);
  });
}

Reply serve_find(const ConfigureCall& in) {
  const FindRequest request = find_request(in.call);
  const Reply reply =
      serve(in, [&](const Options& options) { return reply_to_find(options, request.query, in.audit); });
  return request.is_optional ? as_optional(reply, request.is_quiet) : reply;
}

Reply serve_targets(const ConfigureCall& in) {
  const TargetsRequest request = targets_request(in.call);
  return serve_for_amd(in, [&](const Options& options) { return reply_to_targets(options, request, in.audit); });
}

Reply serve_project(const ConfigureCall& in) {
  const Project project = project_request(in.call);
  return serve(in, [&](const Options& options) { return reply_to_project(options, project); });
}

Reply serve_filter(const ConfigureCall& in) {
  Call& call = in.call;
  const FilterQuery query{{"ROCmProbe_TARGET_ARCHS", call.text("targets")},
                          call.list("FP8"),
                          call.list("MATRIX"),
                          call.optional("WAVE"),
                          call.keyword("ARCHS"),
                          call.list("TARGETS")};
  return serve_for_amd(in, [&](const Options& options) {
    const auto [kept, left_out, findings] = run_filter(options, query);
    return Reply{
        reply_list("kept", kept), findings,
        (kept.empty() ? "empty" : join(kept, ", ")) + (left_out.empty() ? "" : ", leaving out " + in_words(left_out))};
  });
}

Reply serve_verify(const ConfigureCall& in) {
  const std::optional<GivenText> expected = in.call.keyword("EXPECT");
  return serve_for_amd(in, [&](const Options& options) {
    if (!expected)
      refuse(malformed(Code::usage, "rocmprobe_verify: there is nothing to expect",
                       "call rocmprobe_targets() first, or give EXPECT"));
    parse_expected(*expected);  // so that a malformed list does not wait for the link
    // One reply serves every target, so the module puts the name before this note.
    const auto skipped = why_not_audited(options, "");
    return Reply{reply_variable("is_off", skipped ? "TRUE" : ""), skipped ? Findings{*skipped} : Findings{}};
  });
}

Reply serve_check(const ConfigureCall& in) {
  Call& call = in.call;
  CheckQuery query;
  for (const std::string& spec : call.list("ROCM")) query.rocm.push_back({"ROCM", spec});
  for (const std::string& spec : call.list("HIP")) query.hip.push_back({"HIP", spec});
  if (const auto archs = call.keyword("DEVICE")) query.devices.push_back(*archs);
  if (const auto fp8 = call.keyword("FP8")) query.fp8.push_back(*fp8);
  const bool returns_result = call.flag("RESULT");
  return serve(in, [&](const Options& options) {
    const CheckResult result = run_configure_check(options, query, returns_result);
    return Reply{reply_variable("holds", result.holds ? "TRUE" : "FALSE"), result.findings};
  });
}

Reply serve_add_test(const ConfigureCall& in) {
  const TestRequest request = test_request(in.call);
  return serve_for_amd(in, [&](const Options& options) {
    return Reply{{}, run_add_test(options, gpu_job_of(request).wanted)};
  });
}

Reply serve_export(const ConfigureCall& in) {
  return serve(in, [](const Options& options) {
    const Survey survey(options, scope::toolchain);
    return Reply{reply_variable("compiler_folder", compiler_folder(survey.machine(), survey.toolchain())), {}};
  });
}

// For a mistake in a function's arguments that only CMake can see.
Reply serve_refuse(const ConfigureCall& in) {
  const Finding mistake = malformed(Code::usage, in.call.text("message"), in.call.text("fix"));
  return serve(in, [&](const Options& /*options*/) { return Reply{{}, {mistake}}; });
}

Reply serve_unknown(const ConfigureCall& in) {
  in.call.take_each([](const std::string& name, const std::string& /*value*/) { return name != "protocol"; });
  const Finding unknown = malformed(Code::usage, in_quotes(in.call.command()) + " is no command of this helper",
                                    "install rocmprobe again as a whole");
  return serve(in, [&](const Options& /*options*/) { return Reply{{}, {unknown}}; });
}

constexpr std::pair<std::string_view, Reply (*)(const ConfigureCall&)> helper_commands[] = {
    {"find", serve_find},         {"targets", serve_targets}, {"project", serve_project},
    {"filter", serve_filter},     {"verify", serve_verify},   {"check", serve_check},
    {"add_test", serve_add_test}, {"export", serve_export},   {"refuse", serve_refuse}};

}  // namespace

std::string answer(Call& call, const AuditCalls* audit) {
  RunLog runs = run_log_of(call);
  auto* serve_command = serve_unknown;
  for (const auto& [name, serve_named] : helper_commands) {
    if (name == call.command()) serve_command = serve_named;
  }
  Reply reply = serve_command({call, runs, audit});
  reply.code += reply_list("runs", run_log_arguments(runs));
  return render_reply(reply);
}

}  // namespace rocmprobe
