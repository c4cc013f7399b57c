// Static libraries, in the GNU, BSD and Windows forms of `ar`.
#pragma once

#include "formats/containers/container.hpp"
#include "formats/contents.hpp"

namespace rocmprobe {

inline constexpr std::string_view ar_magic = "!<arch>\n";

std::unique_ptr<Container> open_ar(Input& file, const ReadOptions& options);
// The tar file that a Debian package installs.
Input unwrap_deb(Input& file, const ReadOptions& options);
// Always throws Unreadable: the members are not in the file.
Contents read_thin_ar(const Span& file, const ReadOptions& options);

}  // namespace rocmprobe
