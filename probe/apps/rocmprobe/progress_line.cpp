#include "apps/rocmprobe/progress_line.hpp"

#include "apps/common/say.hpp"
#include "core/text.hpp"

namespace rocmprobe {
namespace {

constexpr const char* wipe_line = "\r\x1b[K";

}  // namespace

ProgressLine::~ProgressLine() {
  if (shown_) print(Stream::err, wipe_line);
}

void ProgressLine::advance(const std::string& file, std::size_t bytes) {
  constexpr std::size_t longest = 50;
  const std::lock_guard<std::mutex> lock(mutex_);
  bytes_ += bytes;
  if (Clock::now() < next_) return;
  next_ = seconds_from_now(0.1);
  shown_ = true;
  say(Stream::err, wipe_line + ("auditing, " + std::to_string(bytes_ / 1'000'000) + " MB read: ") +
                       printable(file.size() > longest ? "..." + file.substr(file.size() - longest) : file));
}

}  // namespace rocmprobe
