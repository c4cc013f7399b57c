// Whatever holds files: a folder, a static library, a package. Members come one at a time, as they do from a stream.
#pragma once

#include "bytes/input.hpp"

namespace rocmprobe {

// `special` is a FIFO, a socket or a device.
enum class MemberKind { file, folder, link, hard_link, broken_link, special };

struct Member {
  std::string name;  // its whole path in the container
  MemberKind kind = MemberKind::file;
  // For a symbolic link, as it is written. For a hard link, another member's name; cpio has the bytes with the last of
  // a file's names, so there a file may have one too, and the first name has none.
  std::string link_target{};
  std::optional<Unreadable> problem{};  // why this member alone cannot be read
};

// How a tar file ends that lacks its end blocks, though its last member is whole. It may be cut, or be written so.
enum class TarEnd {
  other,
  with_block,  // with that member's padding
  with_data    // without even that
};

class Container {
 public:
  Container() = default;
  Container(const Container&) = delete;
  Container& operator=(const Container&) = delete;
  virtual ~Container() = default;

  // Nothing after the last one. Throws Unreadable if no further member can be found.
  virtual std::optional<Member> next() = 0;
  // The file that next() last returned, valid until the next member. Throws Unreadable if that file is damaged.
  virtual Input open() = 0;
  // Once next() has thrown.
  [[nodiscard]] virtual TarEnd ending() const { return TarEnd::other; }
};

}  // namespace rocmprobe
