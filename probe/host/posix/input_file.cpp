#include "host/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "host/path.hpp"
#include "host/posix/descriptors.hpp"

namespace rocmprobe {
namespace {

int open_nameless(const std::string& folder, std::error_code& error) {
  std::string path = join_path(folder, "rocmprobe-XXXXXX");
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0 || unlink(path.c_str()) != 0) error = last_error();
  return descriptor;
}

}  // namespace

InputFile::InputFile(const std::string& path) : handle_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status {};
  if (descriptor_of(handle_) < 0 || fstat(descriptor_of(handle_), &status) != 0) error_ = last_error();
  size_ = static_cast<std::uint64_t>(status.st_size);
}

InputFile::InputFile(const Temporary& place) : handle_(open_nameless(place.folder, error_)) {}

std::error_code InputFile::read(std::uint64_t offset, char* out, std::size_t count) const {
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = pread(descriptor_of(handle_), out + done, count - done, static_cast<off_t>(offset + done));
    if (got == 0) return std::make_error_code(std::errc::no_message_available);  // it shrank while we read it
    if (got < 0 && errno != EINTR) return last_error();
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return {};
}

std::error_code InputFile::append(std::string_view bytes) {
  size_ += bytes.size();
  return write_all(descriptor_of(handle_), bytes);
}

}  // namespace rocmprobe
