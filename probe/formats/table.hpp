// The table of formats. A file's first bytes decide what it is.
#pragma once

#include "formats/containers/container.hpp"
#include "formats/contents.hpp"

namespace rocmprobe {

enum class Role {
  other,               // holds nothing that we judge
  binary,              // may hold GPU code
  static_library,      // a container whose members make one binary
  indexed_archive,     // a container of files that can be read in any order
  sequential_archive,  // a container of files that come in order; of two with one name, the later counts
  compression,         // stands for the one file inside it
  package,             // stands for the archive inside it
  unsupported          // may hold GPU code, and is not read
};

// Each function throws Unreadable if the file cannot be judged.
using ReadBinary = Contents (*)(const Span& file, const ReadOptions& options);
using OpenContainer = std::unique_ptr<Container> (*)(Input& file, const ReadOptions& options);
using Unwrap = Input (*)(Input& file, const ReadOptions& options);

struct Signature {
  std::string_view magic;
  std::size_t offset = 0;
  bool (*fits)(std::string_view head) = nullptr;  // where other files may have the magic too
};

// `start` is the first bytes of a file.
bool is_in(const Signature& signature, std::string_view start);

// It has the one function that its role calls for.
struct Format {
  std::string_view name;
  Signature signature;
  Role role = Role::other;
  ReadBinary read = nullptr;
  OpenContainer open = nullptr;
  Unwrap unwrap = nullptr;
};

inline constexpr Format unknown_format{"unknown", {}};

const Format& format_of(std::string_view head);
// The first row of that name.
const Format& format_named(std::string_view name);
// Whether these bytes, all of a short file, are how some format begins.
bool begins_like_a_format(std::string_view head);

}  // namespace rocmprobe
