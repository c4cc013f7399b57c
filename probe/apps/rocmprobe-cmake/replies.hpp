// One reply for each CMake function.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "survey/survey.hpp"

namespace rocmprobe {

Reply reply_to_find(Survey& survey, const Call& call);
Reply reply_to_targets(Survey& survey, const Call& call);
Reply reply_to_filter(Survey& survey, const Call& call);
Reply reply_to_verify(Survey& survey, const Call& call);
Reply reply_to_check(Survey& survey, const Call& call);
Reply reply_to_add_test(Survey& survey, const Call& call);

// These run after a link, or as a test, and speak to its log.
Findings verify_linked_file(Survey& survey, const Call& call);
// Sets the file aside if the findings hold an error.
void settle_linked_file(const Call& call, Findings& findings);
// Becomes the test if a GPU suits it.
Findings run_gpu_test(Survey& survey, const Call& call);

}  // namespace rocmprobe
