// What a file is, where its first bytes do not settle that.
#pragma once

#include "formats/table.hpp"

namespace rocmprobe {

// The format to read it as. Throws Unreadable for a file that may hold GPU code and cannot be read.
const Format& recognise(Input& file, std::string_view name);

// Throws Unreadable for a layer of an image that begins with zeros, unless it is an empty tar file.
void check_not_zeroed(std::string_view head, std::uint64_t size, std::string_view name);

// The format of the data that follows a program or a script. Throws Unreadable unless that is a zip file.
const Format& recognise_payload(Input& file);

}  // namespace rocmprobe
