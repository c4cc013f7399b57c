#include "host/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace rocmprobe {

InputFile::InputFile(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) error_ = errno;
  size_ = static_cast<std::uint64_t>(status.st_size);
}

InputFile::~InputFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

int InputFile::read(std::uint64_t offset, char* out, std::size_t count) const {
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = pread(descriptor_, out + done, count - done, static_cast<off_t>(offset + done));
    if (got == 0) return ENODATA;  // it shrank while we read it
    if (got < 0 && errno != EINTR) return errno;
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return 0;
}

}  // namespace rocmprobe
