// What the unit tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/finding.hpp"

namespace rocmprobe {

using testing::HasSubstr;

// "warning:version-conflict note:no-driver".
inline std::string codes_of(const Findings& findings) {
  Strings codes;
  for (const Finding& finding : findings) codes.push_back(level_name(finding.level) + ":" + code_name(finding.code));
  return join(codes, " ");
}

// The finding that `action` refuses with. It is a failure if it does not.
template <class Action>
Finding refusal_of(Action action) {
  try {
    action();
  } catch (const Refusal& refusal) {
    return refusal.finding;
  }
  ADD_FAILURE() << "nothing was refused";
  return {};
}

}  // namespace rocmprobe
