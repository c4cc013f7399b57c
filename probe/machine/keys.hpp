// The table of the keys that describe a machine. The TARGET_ keys are in targets/keys.hpp.
#pragma once

#include "machine/survey.hpp"
#include "machine/value.hpp"

namespace rocmprobe {

// What the keys of one part of the survey share.
struct KeyGroup {
  Scope scope;
  Finding (*why_unknown)(const Survey& survey);  // the error for whoever needs such a key
};

struct SurveyKey {
  const char* name;
  ValueType type;
  KeyGroup group;
  Items (*read)(const Survey& survey);
};

// nullptr if there is no such key.
const SurveyKey* find_survey_key(std::string_view name);
Strings survey_key_names();

// Every key, from a survey of everything.
Values survey_values(const Survey& survey);

}  // namespace rocmprobe
