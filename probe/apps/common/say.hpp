// How both programs tell people something.
#pragma once

#include "core/finding.hpp"
#include "host/console.hpp"

namespace rocmprobe {

// As print(), for text that may have a user's words in it and end up in a CI log.
void say(Stream stream, std::string_view text);

// On standard error, and then as announce() does.
void say_findings(const Findings& findings);

// For findings that have been shown already: as annotations, and as show_past_frontend() does.
void announce(const Findings& findings);

// In a build by pip or uv, repeats the warnings on the terminal and in GITHUB_STEP_SUMMARY.
void show_past_frontend(const Findings& findings);

}  // namespace rocmprobe
