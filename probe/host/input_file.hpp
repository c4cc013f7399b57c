// A regular file of this machine, read at offsets.
#pragma once

#include <cstdint>
#include <string>

namespace rocmprobe {

class InputFile {
 public:
  explicit InputFile(const std::string& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  // The errno value of opening it, or 0.
  [[nodiscard]] int error() const { return error_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  // Reads exactly `count` bytes. Returns an errno value, or 0.
  [[nodiscard]] int read(std::uint64_t offset, char* out, std::size_t count) const;

 private:
  int descriptor_ = -1;
  int error_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace rocmprobe
