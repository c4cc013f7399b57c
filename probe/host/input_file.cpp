#include "host/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "host/console.hpp"
#include "host/error.hpp"
#include "host/path.hpp"

namespace rocmprobe {

InputFile::InputFile(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) error_ = last_error();
  size_ = static_cast<std::uint64_t>(status.st_size);
}

InputFile::InputFile(const Temporary& place) {
  std::string path = join_path(place.folder, "rocmprobe-XXXXXX");
  descriptor_ = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0 || unlink(path.c_str()) != 0) error_ = last_error();
}

InputFile::~InputFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::error_code InputFile::read(std::uint64_t offset, char* out, std::size_t count) const {
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = pread(descriptor_, out + done, count - done, static_cast<off_t>(offset + done));
    if (got == 0) return std::make_error_code(std::errc::no_message_available);  // it shrank while we read it
    if (got < 0 && errno != EINTR) return last_error();
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return {};
}

std::error_code InputFile::append(std::string_view bytes) {
  size_ += bytes.size();
  return write_all(descriptor_, bytes);
}

FileStatus file_status(const std::string& path) {
  FileStatus found;
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) found.error = last_error();
  found.is_link = S_ISLNK(status.st_mode);
  if (found.is_link && stat(path.c_str(), &status) != 0) found.error = last_error();
  found.is_folder = S_ISDIR(status.st_mode);
  found.is_regular = S_ISREG(status.st_mode);
  found.size = static_cast<std::uint64_t>(status.st_size);
  found.identity = {status.st_dev, status.st_ino};
  return found;
}

}  // namespace rocmprobe
