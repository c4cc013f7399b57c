#include "formats/containers/disk_images.hpp"

#include "formats/table.hpp"

namespace rocmprobe {
namespace {

using std::string_view_literals::operator""sv;  // NOLINT(misc-unused-using-decls): a false alarm

constexpr std::string_view boot_signature = "\x55\xaa";
constexpr std::size_t boot_signature_offset = 510;

// Its magic has only two bytes.
bool is_ext_superblock(std::string_view start) {
  constexpr Field inode_count{1024, 4};
  constexpr Field log_block_size{1048, 4};
  constexpr Field revision{1100, 4};
  return start.size() >= 2048 && number_at(start, inode_count) > 0 && number_at(start, log_block_size) <= 6 &&
         number_at(start, revision) <= 1;
}

// A boot loader's own sector has code where the table would be, and no disk after it.
bool has_partitions(std::string_view start) {
  constexpr std::size_t first_row = 446;
  constexpr std::size_t row_bytes = 16;
  constexpr Field status{0, 1};
  constexpr Field type{4, 1};
  constexpr Field sector_count{12, 4};
  bool has_one = false;
  for (std::size_t at = first_row; at < boot_signature_offset; at += row_bytes) {
    const std::string_view row = start.substr(at);
    if (number_at(row, status) % 0x80 != 0) return false;
    has_one = has_one || (number_at(row, type) != 0 && number_at(row, sector_count) > 0);
  }
  return has_one && start.size() > head_bytes;
}

struct DiskImage {
  std::string_view kind;
  Signature signature;
};

// The first row that fits counts.
constexpr DiskImage disk_images[] = {
    {"an ext2, ext3 or ext4 file system", {"\x53\xef", 1080, is_ext_superblock}},
    {"an XFS file system", {"XFSB\0"sv}},
    {"a btrfs file system", {"_BHRfS_M", 65600}},
    {"a btrfs stream", {"btrfs-stream\0"sv}},
    {"a bcachefs file system", {"\xc6\x85\x73\xf6\x66\xce\x90\xa9", 4120}},
    {"an EROFS file system", {"\xe2\xe1\xf5\xe0", 1024}},
    {"an F2FS file system", {"\x10\x20\xf5\xf2", 1024}},
    {"an HFS+ file system", {"H+\0\4"sv, 1024}},
    {"an ISO 9660 file system", {"CD001\1", 32769}},
    {"a UDF file system", {"BEA01\1", 32769}},
    {"a FAT file system", {"FAT12   ", 54}},
    {"a FAT file system", {"FAT16   ", 54}},
    {"a FAT file system", {"FAT32   ", 82}},
    {"an exFAT file system",
     {"\x90"
      "EXFAT   ",
      2}},
    {"an NTFS file system", {"\x90NTFS    ", 2}},
    {"a cramfs file system", {"Compressed ROMFS", 16}},
    {"a romfs file system", {"-rom1fs-"}},
    {"a DwarFS file system", {"DWARFS\2"}},
    {"a JFFS2 file system", {"\x85\x19\x03\x20"}},
    {"a JFFS2 file system", {"\x85\x19\x01\xe0"}},
    {"a UBIFS file system", {"\x31\x18\x10\x06"}},
    {"a UBI volume", {"UBI#\1"}},
    {"an LVM volume", {"LABELONE", 512}},
    {"a LUKS volume", {"LUKS\xba\xbe"}},
    {"a qcow disk", {"QFI\xfb"}},
    {"a QED disk", {"QED\0\0"sv}},
    {"a VMDK disk", {"KDMV"}},
    {"a VHDX disk", {"vhdxfile"}},
    {"a VHD disk", {"conectix"}},
    {"a VDI disk", {"\x7f\x10\xda\xbe", 64}},
    {"a sparse Android disk", {"\x3a\xff\x26\xed"}},
    {"a Windows system (WIM)", {"MSWIM\0\0\0"sv}},
    {"a partitioned disk", {boot_signature, boot_signature_offset, has_partitions}},
};

constexpr std::size_t deepest_disk_magic() {
  std::size_t end = 0;
  for (const DiskImage& image : disk_images) end = std::max(end, image.signature.offset + image.signature.magic.size());
  return end;
}

}  // namespace

std::optional<std::string_view> kind_of_disk_image(Input& file) {
  const std::string& head = file.head();
  if (head.size() < head_bytes || head.find('\0') == std::string::npos) return std::nullopt;
  // A format whose magic lies deeper leaves the first sector to a boot loader, so other files cost no further read.
  const bool has_boot_sector = head.find_first_not_of('\0') == std::string::npos ||
                               starts_with(std::string_view(head).substr(boot_signature_offset), boot_signature);
  const std::string deep = has_boot_sector ? file.peek(deepest_disk_magic()) : "";
  const std::string_view start = has_boot_sector ? deep : head;
  const DiskImage* found = first_of(disk_images, [start](const DiskImage& row) { return is_in(row.signature, start); });
  return found != nullptr ? std::optional(found->kind) : std::nullopt;
}

}  // namespace rocmprobe
