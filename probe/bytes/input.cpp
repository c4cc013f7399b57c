#include "bytes/input.hpp"

#include <algorithm>

#include "bytes/stores.hpp"
#include "bytes/unpacked.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t stream_block = 1U << 18U;
constexpr std::size_t largest_in_memory = 4 * limits::mebibyte;

}  // namespace

Input::Input(const Span& bytes, std::unique_ptr<ByteStore> store)
    : store_(std::move(store)), span_(bytes), head_(bytes.peek(0, head_bytes)) {}

Input::Input(ReadStream stream, std::uint64_t stated_size) : stream_(std::move(stream)), stated_size_(stated_size) {
  head_ = peek(head_bytes);
}

bool Input::is_over_limit() const { return stated_size_ > limits::unpacked_bytes; }

std::size_t Input::read_stream(char* out, std::size_t room) {
  if (failure_) throw Unreadable(*failure_);
  std::size_t done = 0;
  try {
    while (stream_ && done < room) {
      const std::size_t count = stream_(out + done, room - done);
      if (count == 0) stream_ = nullptr;
      done += count;
    }
  } catch (const Unreadable& unreadable) {
    failure_ = unreadable;
    throw;
  }
  return done;
}

std::size_t Input::read(char* out, std::size_t room) {
  std::size_t count = 0;
  if (span_) {
    count = std::min<std::uint64_t>(room, span_->size() - position_);
    span_->read(position_, out, count);
  } else {
    count = ahead_.copy(out, room);
    ahead_.erase(0, count);
    count += read_stream(out + count, room - count);
  }
  position_ += count;
  return count;
}

std::string Input::read_block(std::size_t room) {
  std::string block(room, '\0');
  block.resize(read(block.data(), block.size()));
  return block;
}

std::string Input::peek(std::size_t room) {
  std::string block = read_block(room);
  unread(block);
  return block;
}

void Input::unread(std::string_view bytes) {
  position_ -= bytes.size();
  if (!span_) ahead_.insert(0, bytes);
}

std::uint64_t Input::skip(std::uint64_t count) {
  const std::uint64_t start = position_;
  if (span_) position_ += std::min(count, span_->size() - position_);
  char block[16384];
  while (position_ - start < count &&
         read(block, std::min<std::uint64_t>(sizeof block, start + count - position_)) > 0) {
  }
  return position_ - start;
}

Span Input::whole() {
  if (span_) return *span_;
  check_unpacked_size(stated_size_);
  std::string start = read_block(std::max(ahead_.size(), head_bytes));
  while (stream_ && start.size() < largest_in_memory) start += read_block(std::min(start.size() * 8, stream_block));
  if (!stream_) {
    auto memory = std::make_unique<HeldBytes>(std::move(start));
    span_ = memory->span();
    store_ = std::move(memory);
    return *span_;
  }
  auto file = std::make_unique<FileBytes>();
  file->append(start);
  while (const std::size_t count = read(start.data(), stream_block)) {
    check_unpacked_size(position_);
    file->append({start.data(), count});
  }
  span_ = file->span();
  store_ = std::move(file);
  return *span_;
}

void Input::finish() {
  if (!span_) skip(UINT64_MAX - position_);
}

}  // namespace rocmprobe
