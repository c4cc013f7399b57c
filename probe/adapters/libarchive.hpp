// One reader of libarchive over an Input, with failures as exceptions.
#pragma once

#include <exception>

#include "bytes/input.hpp"

struct archive;
struct archive_entry;

namespace rocmprobe {

inline constexpr std::size_t tar_block = 512;

[[noreturn]] void too_much_between_members();

class ArchiveReader {
 public:
  enum class Reading { by_seeking, in_order, in_tar_blocks };  // the last fills up a short final block with zeros

  // `enable` turns on the one format that is wanted, and returns libarchive's status. `what` names the data in
  // messages.
  ArchiveReader(Input& input, int (*enable)(archive*), Reading reading, std::string what);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;

  // nullptr at the end.
  archive_entry* next_entry();
  // Of the current entry, as a ReadStream does.
  std::size_t read(char* out, std::size_t room);
  // How much of the input was consumed by now, and before the last header.
  std::uint64_t position();
  std::uint64_t header_position();
  // After the last entry: gives the input back what was read ahead.
  void give_back();

 private:
  void set_callbacks();
  std::int64_t read_block(const void** block);
  std::int64_t seek(std::int64_t offset, int origin);
  template <class Work>
  std::int64_t guarded(Work work) noexcept;
  [[noreturn]] void fail();

  Input& input_;
  Reading reading_;
  std::string what_;
  std::optional<Span> span_;  // if it is read by seeking
  std::uint64_t offset_ = 0;
  std::optional<std::uint64_t> header_start_;  // while one is read
  std::size_t block_size_ = 0;
  std::string block_;
  std::size_t block_bytes_ = 0;  // how much of it came from the input
  bool is_filled_up_ = false;
  std::exception_ptr failure_;  // the input's own, which cannot pass through libarchive's C
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace rocmprobe
