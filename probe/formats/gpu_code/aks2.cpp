#include "formats/gpu_code/aks2.hpp"

#include <algorithm>

#include "bytes/unpacked.hpp"
#include "formats/gpu_code/code_object.hpp"

namespace rocmprobe {
namespace {

namespace aks2_header {
constexpr std::size_t bytes = 16;
constexpr Field unpacked_size{4, 4};
constexpr Field kernel_count{8, 4};
constexpr Field directory_size{12, 4};
}  // namespace aks2_header

// Each is followed by its name.
namespace aks2_entry {
constexpr std::size_t bytes = 20;
constexpr Field offset{8, 4};  // from the end of the directory
constexpr Field size{12, 4};
constexpr Field name_size{16, 4};
}  // namespace aks2_entry

std::vector<Span> aks2_images(const Span& content, std::string_view header) {
  const Span directory = content.part(0, number_at(header, aks2_header::directory_size), "its directory");
  const Span code = content.from(directory.size(), "its kernels");
  const std::uint64_t count = number_at(header, aks2_header::kernel_count);
  if (count > 16 * limits::entries) damaged("it claims " + counted(count, "kernel") + ", where the limit is 65,536");
  std::vector<Span> images;
  for (std::uint64_t i = 0, at = 0; i < count; ++i) {
    const std::string entry = directory.bytes(at, aks2_entry::bytes, "its directory");
    at += entry.size() + number_at(entry, aks2_entry::name_size);
    // A kernel that did not compile is there, but empty.
    if (const std::uint64_t size = number_at(entry, aks2_entry::size); size > 0)
      images.push_back(code.part(number_at(entry, aks2_entry::offset), size, "a kernel"));
  }
  std::sort(images.begin(), images.end(), [](const Span& a, const Span& b) { return a.start() < b.start(); });
  return images;
}

}  // namespace

Contents read_aks2_file(const Span& file, const ReadOptions& options) {
  const std::string header = file.bytes(0, aks2_header::bytes, "its AKS2 header");
  UnpackedBytes unpacked(file.from(header.size(), "its kernels"), Compression::xz,
                         number_at(header, aks2_header::unpacked_size), options.budget);
  Bundle bundle;
  for (const Span& image : aks2_images(unpacked.span(), header)) bundle.objects.push_back(read_bare_code(image));
  unpacked.finish();
  Contents contents = bundle.objects.empty() ? Contents{} : loose_code({bundle});
  contents.is_pack = true;
  return contents;
}

}  // namespace rocmprobe
