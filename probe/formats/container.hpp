// Whatever holds files: a folder, a static library, a wheel. Members come one at a time, as they do from a stream.
#pragma once

#include <memory>
#include <optional>

#include "bytes/span.hpp"

namespace rocmprobe {

// `link` leads to something that is not read through it. `special` is a FIFO, a socket or a device.
enum class MemberKind { file, folder, link, broken_link, special };

struct Member {
  std::string name;  // its whole path in the container
  MemberKind kind = MemberKind::file;
  std::string location;               // where it lies, or would once the container is installed; may be empty
  std::optional<Unreadable> problem;  // why this member alone cannot be read
};

class Container {
 public:
  Container() = default;
  Container(const Container&) = delete;
  Container& operator=(const Container&) = delete;
  virtual ~Container() = default;

  // Nothing after the last one. Throws Unreadable if no further member can be found.
  virtual std::optional<Member> next() = 0;

  // These two concern the file that next() last returned, and throw Unreadable if that file is damaged.
  // Its bytes, which are valid until the next member.
  virtual Span open() = 0;
  // Compares all of the opened file with its checksum, if the container has one.
  virtual void verify() {}
};

}  // namespace rocmprobe
