// kpack archives, and the references to them. Their tables are MessagePack.
#include "formats/gpu_code/kpack.hpp"

#include <nlohmann/json.hpp>

#include "adapters/message_pack.hpp"
#include "bytes/unpacked.hpp"
#include "formats/gpu_code/code_object.hpp"

namespace rocmprobe {
namespace {

using MessagePack = nlohmann::json;

namespace kpack_header {
constexpr std::size_t bytes = 16;
constexpr Field version{4, 4};
constexpr Field table_offset{8, 8};
}  // namespace kpack_header

template <class Read>
auto read_table(const Span& span, const std::string& what, Read read) {
  constexpr bool may_be_padded = true;  // as a section is
  const auto table = parse_message_pack<MessagePack>(span.bytes(0, span.size(), what), 16, may_be_padded);
  if (!table) damaged(what + " does not parse");
  try {
    return read(*table);
  } catch (const MessagePack::exception&) {
    damaged(what + " lacks a field");
  }
}

struct KpackBlobs {
  Span all;  // what comes before the table
  std::optional<std::vector<Span>> listed{};
  bool are_compressed = false;
};

// A count, and then each frame after its size.
std::vector<Span> zstd_frames_in(const Span& bytes) {
  constexpr std::size_t width = 4;
  const auto number = [&bytes](std::uint64_t at) { return number_at(bytes.bytes(at, width, "a blob"), 0, width); };
  std::vector<Span> frames;
  for (std::uint64_t at = width, left = number(0); left > 0; --left, at += width + frames.back().size()) {
    frames.push_back(bytes.part(at + width, number(at), "a blob"));
    if (frames.back().size() == 0) damaged("a blob is empty");
  }
  return frames;
}

KpackBlobs blobs_in(const MessagePack& table, const Span& all) {
  const auto part = [&all](const MessagePack& offset, const MessagePack& size) {
    return all.part(offset.get<std::uint64_t>(), size.get<std::uint64_t>(), "a blob");
  };
  const std::string scheme = table.value("compression_scheme", "none");
  if (scheme == "zstd-per-kernel")
    return {all, zstd_frames_in(part(table.at("zstd_offset"), table.at("zstd_size"))), true};
  if (scheme != "none") too_new("code that is compressed by " + in_quotes(scheme));
  if (!table.contains("blobs")) return {all};
  std::vector<Span> listed;
  for (const MessagePack& blob : table.at("blobs")) listed.push_back(part(blob.at("offset"), blob.at("size")));
  return {all, listed};
}

void check_blob(const MessagePack& entry, const CodeObject& object, const KpackBlobs& blobs,
                const ReadOptions& options) {
  if (!blobs.listed) return static_cast<void>(blobs.all.part(kpack_header::bytes, object.size, "a blob"));
  const auto ordinal = entry.at("ordinal").get<std::uint64_t>();
  if (ordinal >= blobs.listed->size()) damaged("its kpack table names a blob that it lacks");
  if (options.lists_only || entry.value("type", "hsaco") != "hsaco") return;
  const Span& blob = (*blobs.listed)[ordinal];
  if (!blobs.are_compressed) return static_cast<void>(read_labelled_code(object.id, blob, false));
  UnpackedBytes unpacked(blob, Compression::zstd, object.size, options.budget);
  read_labelled_code(object.id, unpacked.span(), false);
  unpacked.finish();
}

// An archive's list may also name a family, which says nothing that its entries do not.
KpackArchive archive_from(const MessagePack& table, const KpackBlobs& blobs, const ReadOptions& options) {
  KpackArchive archive;
  for (const std::string& name : table.at("gfx_arches").get<Strings>()) {
    if (const auto id = read_target_id(name)) archive.archs.push_back(*id);
  }
  for (const auto& [key, entries] : table.at("toc").get_ref<const MessagePack::object_t&>()) {
    for (const auto& entry : entries.get_ref<const MessagePack::object_t&>()) {
      const auto id = read_target_id(entry.first);
      if (!id) damaged("its kpack table has " + in_quotes(entry.first) + " for an architecture");
      archive.entries[key].push_back({*id, entry.second.value("original_size", std::uint64_t{0})});
      check_blob(entry.second, archive.entries[key].back(), blobs, options);
    }
  }
  return archive;
}

}  // namespace

Contents read_kpack_archive(const Span& file, const ReadOptions& options) {
  const std::string header = file.bytes(0, kpack_header::bytes, "its kpack header");
  const std::uint64_t version = number_at(header, kpack_header::version);
  if (version != 1) too_new("a kpack archive of version " + std::to_string(version));
  Contents contents;
  contents.is_pack = true;
  const std::uint64_t table_offset = number_at(header, kpack_header::table_offset);
  contents.kpack_archive =
      read_table(file.from(table_offset, "its kpack table"), "its kpack table", [&](const MessagePack& table) {
        return archive_from(table, blobs_in(table, file.part(0, table_offset, "its kpack table")), options);
      });
  return contents;
}

KpackReference read_kpack_reference(const Span& section, const ReadOptions& /*options*/) {
  return read_table(section, "its kpack reference", [](const MessagePack& table) {
    KpackReference reference;
    reference.kernel_name = table.at("kernel_name").get<std::string>();
    reference.search_paths = table.at("kpack_search_paths").get<Strings>();
    return reference;
  });
}

}  // namespace rocmprobe
