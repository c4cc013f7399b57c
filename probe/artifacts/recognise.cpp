#include "artifacts/recognise.hpp"

#include <algorithm>

#include "artifacts/file_names.hpp"
#include "formats/containers/archives.hpp"
#include "formats/containers/disk_images.hpp"
#include "host/files.hpp"

namespace rocmprobe {
namespace {

constexpr const char* unpack_or_ignore = "unpack it and audit the result, or leave it out with --ignore";

std::string tail_of(Input& file) {
  constexpr std::uint64_t tail_bytes = 1024;
  const Span bytes = file.whole();
  return bytes.peek(bytes.size() - std::min(bytes.size(), tail_bytes), tail_bytes);
}

// A zip file is known by its last record, which a comment of a stated size may follow.
bool ends_like_zip(Input& file) {
  constexpr std::size_t record_bytes = 22;
  constexpr Field comment_size{20, 2};
  const std::string tail = tail_of(file);
  const auto at = tail.rfind(zip_end_magic);
  if (at == std::string::npos || tail.size() - at < record_bytes) return false;
  return number_at(std::string_view(tail).substr(at), comment_size) == tail.size() - at - record_bytes;
}

bool is_blank(std::string_view head) { return head.find_first_not_of('\0') == std::string_view::npos; }

// What a server sends in place of the file: a page, XML, JSON or a status.
bool is_error_reply(std::string_view text) {
  const auto starts = {"<", "{", "Not Found", "404"};
  return any_of(starts, [text](const char* start) { return starts_with(text, start); });
}

// For a file of no known format, whose name says that it should have one.
void check_named_for_code(std::string_view head, std::string_view name) {
  const std::string text = as_text(std::string(head), {}).or_absent().value_or("");
  if (starts_with(text, "version https://git-lfs")) {
    throw Unreadable{"is a Git LFS pointer, and not the file that it stands for",
                     "run `git lfs pull`, or check out with `lfs: true`"};
  }
  if (head.size() < 8 || (head.size() < 80 && begins_like_a_format(head)))
    damaged("it has only " + counted(head.size(), "byte"));
  if (is_blank(head)) damaged("it begins with nothing but zeros");
  if (is_error_reply(trim(text))) {
    throw Unreadable{"is text, like the reply to a failed download: " + in_quotes(trim(text)),
                     "fetch it again, or leave it out with --ignore"};
  }
  if (has_unmistakable_name(name)) damaged("it does not begin as a file of that name does");
  if (!has_binary_name(name))
    throw Unreadable{"is named as an archive, but is not one that rocmprobe opens", unpack_or_ignore};
}

}  // namespace

const Format& recognise(Input& file, std::string_view name) {
  const std::string& head = file.head();
  const Format& format = format_of(head);
  if (format.role == Role::unsupported) {
    if (!is_named_for_code(name) && is_among_documents(name) && uncompressed_name(name) != name) return unknown_format;
    throw Unreadable{"is " + std::string(format.name) + ", which rocmprobe does not open", unpack_or_ignore};
  }
  if (&format != &unknown_format) return format;
  if (const auto kind = kind_of_disk_image(file)) {
    throw Unreadable{"is an image of " + std::string(*kind) + ", which rocmprobe does not open",
                     "mount it and audit the folder, or leave it out with --ignore"};
  }

  const bool is_script = starts_with(head, "#!");
  if ((file.is_seekable() || is_script || has_zip_name(name)) && ends_like_zip(file)) return format_named("zip");
  if (is_script && contains(tail_of(file), std::string_view("\0", 1))) return recognise_payload(file);
  // The oldest tar files have no magic, and an empty one is all zeros.
  const bool may_be_tar = head.size() == head_bytes && head.back() == '\0';
  if (may_be_tar && (is_blank(head) ? has_layer_name(name) || name == "data.tar" : ends_with(name, ".tar")))
    return format_named("tar");
  if (is_named_for_code(name)) check_named_for_code(head, name);
  return unknown_format;
}

void check_not_zeroed(std::string_view head, std::uint64_t size, std::string_view name) {
  const bool is_of_image = has_layer_name(name) && (has_manifest_name(name) || has_archive_name(name));
  if (!is_of_image || head.empty() || !is_blank(head)) return;
  // An empty one is its two end blocks, which GNU tar pads to a record. Small layers have that size too, so the digest
  // decides where the name has one.
  constexpr std::uint64_t end_blocks = 1024;
  constexpr std::uint64_t record = 10240;
  constexpr std::string_view empty_record = "84ff92691f909a05b224e1c56abb4864f01b4f8e3c854e4bb4c7baf1d3f6d652";
  const bool may_be_empty = !contains(name, "blobs/sha256/") || ends_with(name, empty_record);
  if (size != end_blocks && (size != record || !may_be_empty)) damaged("it begins with nothing but zeros");
}

const Format& recognise_payload(Input& file) {
  if (ends_like_zip(file)) return format_named("zip");
  throw Unreadable{"has other data after its end, as an installer has, which rocmprobe does not open",
                   unpack_or_ignore};
}

}  // namespace rocmprobe
