// A regular file of this machine, read at offsets.
#pragma once

#include <cstdint>
#include <string>
#include <system_error>

#include "host/handle.hpp"

namespace rocmprobe {

class InputFile {
 public:
  explicit InputFile(const std::string& path);
  // A new, empty file in `folder`, to be filled with append(). It has no name, so it goes when it is closed.
  struct Temporary {
    std::string folder;
  };
  explicit InputFile(const Temporary& place);

  // Why it could not be opened.
  [[nodiscard]] std::error_code error() const { return error_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  // Reads exactly `count` bytes.
  [[nodiscard]] std::error_code read(std::uint64_t offset, char* out, std::size_t count) const;
  [[nodiscard]] std::error_code append(std::string_view bytes);

 private:
  std::error_code error_;
  Handle handle_;
  std::uint64_t size_ = 0;
};

}  // namespace rocmprobe
