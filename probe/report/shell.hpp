// Values as assignments, for a shell and for dotenv files.
#pragma once

#include "machine/value.hpp"

namespace rocmprobe {

// For bash and zsh. Exports nothing, unsets what is unknown, and adds the lower-case arrays.
std::string render_sh(const Values& values, const std::string& prefix);

// As GitHub Actions reads $GITHUB_ENV. What is unknown is left out.
std::string render_dotenv(const Values& values, const std::string& prefix);

}  // namespace rocmprobe
