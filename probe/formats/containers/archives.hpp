// Zip, tar and cpio. Only the command reads them, in adapters/archives.cpp.
#pragma once

#include "formats/containers/container.hpp"
#include "formats/contents.hpp"

namespace rocmprobe {

inline constexpr std::string_view zip_magic = "PK\x03\x04";
inline constexpr std::string_view zip_end_magic = "PK\x05\x06";

// Other bytes may come before it.
std::unique_ptr<Container> open_zip(Input& file, const ReadOptions& options);
std::unique_ptr<Container> open_tar(Input& file, const ReadOptions& options);
std::unique_ptr<Container> open_cpio(Input& file, const ReadOptions& options);

// Without "./" or "/" before it, or "/" after it.
std::string plain_member_name(std::string_view name);
// Throws Unreadable if one is over the limit.
void check_member_names(const Member& member);

}  // namespace rocmprobe
