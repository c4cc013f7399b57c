#include "bytes/unpacked.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t page_size = 4096;
constexpr std::size_t block_size = 64 * page_size;
constexpr std::size_t overlap = 2 * page_size;  // a window keeps the end of the one before
constexpr std::size_t most_landmarks = 4096;    // 16 MiB
constexpr std::size_t most_checkpoints = 256;   // about 40 KiB each

}  // namespace

UnpackedBytes::UnpackedBytes(const Span& packed, Compression method, std::uint64_t size, FindLandmark find_landmark,
                             std::function<void(std::string_view)> observe)
    : packed_(packed), method_(method), size_(size), find_landmark_(find_landmark), observe_(std::move(observe)) {
  if (size > limits::unpacked_bytes) {
    throw Unreadable{"has a part that unpacks to more than the limit of 16 GiB",
                     "check that it is the file that you meant"};
  }
  now_.decoder = make_decoder(method_);
}

// Fills `out`, unless the stream ends first.
std::size_t UnpackedBytes::decode(char* out, std::size_t room) {
  std::size_t given = 0;
  while (given < room && !now_.ended) {
    if (now_.packed < input_start_ || now_.packed >= input_start_ + input_.size()) {
      input_ = packed_.peek(now_.packed, now_.packed == 0 ? page_size : block_size / 2);
      input_start_ = now_.packed;
    }
    const Decoder::Step step =
        now_.decoder->step(std::string_view(input_).substr(now_.packed - input_start_), out + given, room - given);
    if (step.taken == 0 && step.given == 0 && !step.ended) damaged("its compressed data is cut short");
    now_.packed += step.taken;
    now_.ended = step.ended;
    given += step.given;
  }
  return given;
}

void UnpackedBytes::keep_landmarks(std::string_view block, std::uint64_t start) {
  for (std::size_t at = 0; at < block.size() && landmarks_.size() < most_landmarks; at += page_size) {
    const Landmark landmark = find_landmark_(block.substr(at, page_size));
    if (landmark == Landmark::none) continue;
    landmarks_[(start + at) / page_size] = block.substr(at, page_size);
    // The previous page is in the window, which begins before this block.
    if (landmark != Landmark::page_and_previous || start + at == 0) continue;
    const std::size_t in_window = window_.size() - block.size() + at;
    if (in_window >= page_size)
      landmarks_[(start + at) / page_size - 1] = window_.substr(in_window - page_size, page_size);
  }
}

void UnpackedBytes::next_window() {
  // The first block is small, since most members of a wheel are told by their first bytes to be of no interest.
  const auto wanted = std::min<std::uint64_t>(now_.unpacked == 0 ? page_size : block_size, size_ - now_.unpacked);
  const std::size_t kept = std::min(overlap, window_.size());
  window_.replace(0, kept, window_, window_.size() - kept, kept);
  window_.resize(kept + wanted);
  try {
    if (decode(&window_[kept], wanted) != wanted) damaged("its compressed data is shorter than its header says");
  } catch (const Unreadable&) {
    now_ = {make_decoder(method_)};  // a container's other members may still be read
    window_.clear();
    throw;
  }
  const std::uint64_t start = now_.unpacked;
  now_.unpacked += wanted;
  if (start < seen_) return;

  seen_ = now_.unpacked;
  const std::string_view block = std::string_view(window_).substr(kept);
  if (observe_) observe_(block);
  keep_landmarks(block, start);
  const std::uint64_t spacing = std::max<std::uint64_t>(limits::mebibyte, size_ / most_checkpoints);
  if (now_.unpacked < (checkpoints_.size() + 1) * spacing) return;
  if (auto copy = now_.decoder->clone())
    checkpoints_.push_back({std::move(copy), now_.packed, now_.unpacked, now_.ended});
}

// Moves to the last place at or before `offset` from which we can unpack.
void UnpackedBytes::go_near(std::uint64_t offset) {
  const auto after = std::partition_point(checkpoints_.begin(), checkpoints_.end(),
                                          [offset](const Position& point) { return point.unpacked <= offset; });
  const Position* best = after == checkpoints_.begin() ? nullptr : &*(after - 1);
  if (now_.unpacked <= offset && (best == nullptr || best->unpacked <= now_.unpacked)) return;
  now_ = best != nullptr ? Position{best->decoder->clone(), best->packed, best->unpacked, best->ended}
                         : Position{make_decoder(method_)};
  window_.clear();
}

void UnpackedBytes::read(std::uint64_t offset, char* out, std::size_t count) {
  while (count > 0) {
    std::size_t copied = 0;
    if (offset < now_.unpacked && offset >= now_.unpacked - window_.size()) {
      copied = window_.copy(out, count, window_.size() - (now_.unpacked - offset));
    } else if (const auto page = landmarks_.find(offset / page_size); page != landmarks_.end()) {
      copied = page->second.copy(out, count, offset % page_size);
    } else {
      go_near(offset);
      next_window();
    }
    offset += copied;
    out += copied;
    count -= copied;
  }
}

std::uint64_t UnpackedBytes::finish() {
  go_near(size_);
  while (now_.unpacked < size_) next_window();
  char extra = 0;
  if (decode(&extra, 1) != 0) damaged("its compressed data is longer than its header says");
  return now_.packed;
}

}  // namespace rocmprobe
