// A regular file of this machine, read at offsets.
#pragma once

#include <cstdint>
#include <string>
#include <system_error>

namespace rocmprobe {

class InputFile {
 public:
  explicit InputFile(const std::string& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  // Why it could not be opened.
  [[nodiscard]] std::error_code error() const { return error_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  // Reads exactly `count` bytes.
  [[nodiscard]] std::error_code read(std::uint64_t offset, char* out, std::size_t count) const;

 private:
  int descriptor_ = -1;
  std::error_code error_;
  std::uint64_t size_ = 0;
};

}  // namespace rocmprobe
