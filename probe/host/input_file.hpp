// A regular file of this machine, read at offsets.
#pragma once

#include <cstdint>
#include <string>
#include <system_error>

namespace rocmprobe {

class InputFile {
 public:
  explicit InputFile(const std::string& path);
  // A new, empty file in `folder`, to be filled with append(). It has no name, so it goes when it is closed.
  struct Temporary {
    std::string folder;
  };
  explicit InputFile(const Temporary& place);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  // Why it could not be opened.
  [[nodiscard]] std::error_code error() const { return error_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  // Reads exactly `count` bytes.
  [[nodiscard]] std::error_code read(std::uint64_t offset, char* out, std::size_t count) const;
  [[nodiscard]] std::error_code append(std::string_view bytes);

 private:
  int descriptor_ = -1;
  std::error_code error_;
  std::uint64_t size_ = 0;
};

// What a path of this machine leads to, with links followed.
struct FileStatus {
  std::error_code error;
  bool is_link = false;  // the path itself
  bool is_folder = false;
  bool is_regular = false;
  std::uint64_t size = 0;
  std::pair<std::uint64_t, std::uint64_t> identity;  // the same for all of a file's names
};
FileStatus file_status(const std::string& path);

}  // namespace rocmprobe
