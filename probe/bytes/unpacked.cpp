#include "bytes/unpacked.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

constexpr std::size_t unpacked_block = 1U << 17U;
constexpr std::size_t window_overlap = 8192;  // a window keeps the end of the one before

// A new zstd decoder has the kernel map and clear its window, which takes longer than unpacking into it.
thread_local std::unique_ptr<Decoder> spare_zstd;
std::unique_ptr<Decoder> spare_large_zstd;
std::mutex large_window_mutex;

}  // namespace

void check_unpacked_size(std::uint64_t size) {
  if (size <= limits::unpacked_bytes) return;
  throw Unreadable{"has a part that unpacks to more than the limit of 16 GiB",
                   "check that it is the file that you meant"};
}

UnpackedBytes::UnpackedBytes(const Span& packed, Compression method, std::uint64_t size, UnpackBudget& budget)
    : packed_(packed), method_(method), size_(size), budget_(budget) {
  check_unpacked_size(size);
  if (method == Compression::zstd) {
    if (size > large_window_bytes) large_window_ = std::unique_lock(large_window_mutex);
    decoder_ = std::move(large_window_ ? spare_large_zstd : spare_zstd);
  }
  if (!decoder_) decoder_ = make_decoder(method);
  restart();
}

UnpackedBytes::~UnpackedBytes() {
  if (method_ == Compression::zstd) (large_window_ ? spare_large_zstd : spare_zstd) = std::move(decoder_);
}

void UnpackedBytes::restart() {
  decoder_->reset();
  taken_ = 0;
  given_ = 0;
  ended_ = false;
  window_.clear();
}

// Fills `out`, unless the stream ends first.
std::size_t UnpackedBytes::decode(char* out, std::size_t room) {
  std::size_t given = 0;
  while (given < room && !ended_) {
    if (taken_ < input_start_ || taken_ >= input_start_ + input_.size()) {
      input_ = packed_.peek(taken_, unpacked_block);
      input_start_ = taken_;
    }
    const Decoder::Step step =
        decoder_->step(std::string_view(input_).substr(taken_ - input_start_), out + given, room - given);
    if (step.taken == 0 && step.given == 0 && !step.ended) damaged("its compressed data is cut short");
    taken_ += step.taken;
    ended_ = step.ended;
    given += step.given;
  }
  return given;
}

void UnpackedBytes::next_window() {
  const auto wanted = std::min<std::uint64_t>(unpacked_block, size_ - given_);
  budget_.spend(wanted);
  const std::size_t kept = std::min(window_overlap, window_.size());
  window_.replace(0, kept, window_, window_.size() - kept, kept);
  window_.resize(kept + wanted);
  if (decode(&window_[kept], wanted) != wanted) damaged("its compressed data is shorter than its header says");
  given_ += wanted;
}

void UnpackedBytes::read(std::uint64_t offset, char* out, std::size_t count) {
  if (offset < given_ - window_.size()) restart();
  while (count > 0) {
    while (offset >= given_) next_window();
    const std::size_t copied = window_.copy(out, count, window_.size() - (given_ - offset));
    offset += copied;
    out += copied;
    count -= copied;
  }
}

std::uint64_t UnpackedBytes::finish() {
  while (given_ < size_) next_window();
  char extra = 0;
  if (decode(&extra, 1) != 0) damaged("its compressed data is longer than its header says");
  return taken_;
}

}  // namespace rocmprobe
