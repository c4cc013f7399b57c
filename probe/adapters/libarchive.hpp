// One reader of libarchive over an Input, with failures as exceptions.
#pragma once

#include <exception>

#include "bytes/input.hpp"

struct archive;
struct archive_entry;

namespace rocmprobe {

class ArchiveReader {
 public:
  // `enable` turns on the one format or filter that is wanted, and returns libarchive's status. With `by_seeking`,
  // the input is read out of order. `what` names the data in messages.
  ArchiveReader(Input& input, int (*enable)(archive*), bool by_seeking, std::string what);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;

  // nullptr at the end.
  archive_entry* next_entry();
  // Of the current entry, as a ReadStream does.
  std::size_t read(char* out, std::size_t room);
  // How much of the input was consumed by now, and before the last header.
  std::uint64_t position();
  std::uint64_t header_position();

 private:
  void set_callbacks();
  std::int64_t read_block(const void** block);
  std::int64_t seek(std::int64_t offset, int origin);
  template <class Work>
  std::int64_t guarded(Work work) noexcept;
  [[noreturn]] void fail();

  Input& input_;
  std::string what_;
  std::optional<Span> span_;  // if it is read by seeking
  std::uint64_t offset_ = 0;
  std::optional<std::uint64_t> header_start_;  // while one is read
  std::size_t block_size_ = 0;
  std::string block_;
  std::exception_ptr failure_;  // the input's own, which cannot pass through libarchive's C
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace rocmprobe
