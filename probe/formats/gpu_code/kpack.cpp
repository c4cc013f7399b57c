#include "formats/gpu_code/kpack.hpp"

#include "bytes/unpacked.hpp"
#include "formats/gpu_code/code_object.hpp"
#include "formats/gpu_code/message_pack.hpp"

namespace rocmprobe {
namespace {

namespace kpack_header {
constexpr std::size_t bytes = 16;
constexpr Field version{4, 4};
constexpr Field table_offset{8, 8};
}  // namespace kpack_header

// It is passed over once, so that damage is not taken for a missing field. Padding may follow it, as in a section.
PackedReader whole_table(std::string_view bytes, const char* what) {
  PackedReader(bytes, what).skip();
  return {bytes, what};
}

std::string text_or(const PackedReader& map, std::string_view key, const char* usual) {
  auto value = map.find(key);
  return value ? value->text() : usual;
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

KpackBlobs blobs_in(const PackedReader& table, const Span& all) {
  const auto part = [&all](const PackedReader& map, const char* offset, const char* size) {
    return all.part(map.at(offset).number(), map.at(size).number(), "a blob");
  };
  const std::string scheme = text_or(table, "compression_scheme", "none");
  if (scheme == "zstd-per-kernel") return {all, zstd_frames_in(part(table, "zstd_offset", "zstd_size")), true};
  if (scheme != "none") too_new("code that is compressed by " + in_quotes(scheme));
  auto rows = table.find("blobs");
  if (!rows) return {all};
  std::vector<Span> listed;
  for (std::uint64_t left = rows->next(PackedItem::array).value; left > 0; --left, rows->skip())
    listed.push_back(part(*rows, "offset", "size"));
  return {all, listed};
}

// Nothing if its label is false.
std::optional<CodeObject> read_blob(const PackedReader& entry, const CodeObject& stated, const KpackBlobs& blobs,
                                    const ReadOptions& options) {
  if (!blobs.listed) {
    static_cast<void>(blobs.all.part(kpack_header::bytes, stated.size, "a blob"));
    return stated;
  }
  const std::uint64_t ordinal = entry.at("ordinal").number();
  if (ordinal >= blobs.listed->size()) damaged("its kpack table names a blob that it lacks");
  if (options.lists_only || text_or(entry, "type", "hsaco") != "hsaco") return stated;
  const Span& blob = (*blobs.listed)[ordinal];
  std::optional<UnpackedBytes> unpacked;
  if (blobs.are_compressed) unpacked.emplace(blob, Compression::zstd, stated.size, options.budget);
  auto object = read_labelled_code(stated.id, unpacked ? unpacked->span() : blob, for_loose_code(options));
  if (unpacked) unpacked->finish();
  if (!object) return std::nullopt;
  // The loader goes by the table, so that is the same however much is read.
  return CodeObject{stated.id, stated.size, {}, 0, false, object->takes_hostcall_buffer};
}

// An archive's list may also name a family, which says nothing that its entries do not.
KpackArchive archive_from(const PackedReader& table, const KpackBlobs& blobs, const ReadOptions& options) {
  KpackArchive archive;
  for (const std::string& name : table.at("gfx_arches").texts()) {
    if (const auto id = read_target_id(name)) archive.archs.push_back(*id);
  }
  PackedReader toc = table.at("toc");
  toc.for_each_field([&](const std::string& key) {
    toc.for_each_field([&](const std::string& arch) {
      const auto id = read_target_id(arch);
      if (!id) damaged("its kpack table has " + in_quotes(arch) + " for an architecture");
      auto size = toc.find("original_size");
      std::vector<CodeObject>& objects = archive.entries[key];
      if (auto object = read_blob(toc, {*id, size ? size->number() : 0}, blobs, options))
        objects.push_back(std::move(*object));
      toc.skip();
    });
  });
  return archive;
}

}  // namespace

Contents read_kpack_archive(const Span& file, const ReadOptions& options) {
  constexpr const char* what = "its kpack table";
  const std::string header = file.bytes(0, kpack_header::bytes, "its kpack header");
  const std::uint64_t version = number_at(header, kpack_header::version);
  if (version != 1) too_new("a kpack archive of version " + std::to_string(version));
  const std::uint64_t table_offset = number_at(header, kpack_header::table_offset);
  const std::string bytes = file.bytes(table_offset, file.from(table_offset, what).size(), what);
  const PackedReader table = whole_table(bytes, what);
  Contents contents;
  contents.is_pack = true;
  contents.kpack_archive = archive_from(table, blobs_in(table, file.part(0, table_offset, what)), options);
  return contents;
}

KpackReference read_kpack_reference(const Span& section, const ReadOptions& /*options*/) {
  constexpr const char* what = "its kpack reference";
  const std::string bytes = section.bytes(0, section.size(), what);
  const PackedReader table = whole_table(bytes, what);
  KpackReference reference;
  reference.kernel_name = table.at("kernel_name").text();
  reference.search_paths = table.at("kpack_search_paths").texts();
  return reference;
}

}  // namespace rocmprobe
