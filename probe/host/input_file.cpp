#include "host/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/error.hpp"

namespace rocmprobe {

InputFile::InputFile(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) error_ = last_error();
  size_ = static_cast<std::uint64_t>(status.st_size);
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

}  // namespace rocmprobe
