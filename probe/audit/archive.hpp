// Static libraries, in the GNU and BSD forms of `ar`.
#pragma once

#include "audit/inventory.hpp"

namespace rocmprobe {

void for_each_archive_member(const Span& archive, const std::function<void(const std::string&, const Span&)>& visit);

}  // namespace rocmprobe
