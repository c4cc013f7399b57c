// What the helper has in place of the readers in adapters/.
#include "formats/containers/archives.hpp"
#include "formats/containers/image.hpp"
#include "formats/containers/rpm.hpp"
#include "formats/gpu_code/kpack.hpp"
#include "formats/gpu_code/tensile_index.hpp"

namespace rocmprobe {
namespace {

[[noreturn]] void only_for_the_command(const std::string& what) {
  throw Unreadable{"is " + what + ", which only the rocmprobe command reads", "run `rocmprobe audit` on it"};
}

}  // namespace

std::unique_ptr<Container> open_zip(Input& /*file*/, const ReadOptions& /*options*/) {
  only_for_the_command("a zip file");
}

std::unique_ptr<Container> open_tar(Input& /*file*/, const ReadOptions& /*options*/) {
  only_for_the_command("a tar file");
}

std::unique_ptr<Container> open_cpio(Input& /*file*/, const ReadOptions& /*options*/) {
  only_for_the_command("a cpio file");
}

std::unique_ptr<Container> open_rpm(Input& /*file*/, const ReadOptions& /*options*/) { only_for_the_command("an rpm"); }

// Its folder is then judged by the files that are named for the GPU.
Strings read_tensile_index(Input& /*file*/) { return {}; }

// Their layers are tar files.
std::vector<Image> read_images(const FindManifest& /*find*/) { return {}; }

// Its code counts only through a library's reference.
Contents read_kpack_archive(const Span& /*file*/, const ReadOptions& options) {
  Contents contents;
  if (options.lists_only) contents.kpack_archive = KpackArchive{{}, {}, true};
  return contents;
}

// A list of what a library serves can go by the names of its archives. An audit cannot.
KpackReference read_kpack_reference(const Span& section, const ReadOptions& options) {
  constexpr std::string_view extension = ".kpack";
  const std::string bytes = options.lists_only ? section.peek(0, 4096) : "";
  KpackReference reference;
  for (auto end = bytes.find(extension); end != std::string::npos; end = bytes.find(extension, end)) {
    end += extension.size();
    // A string follows its length: within one byte if it is short, and else after 0xd9.
    for (std::size_t length = extension.size(); length + 2 <= end && length < 256; ++length) {
      const std::uint64_t before = number_at(bytes, end - length - 2, 2);
      if (length < 32 ? before >> 8U == 0xa0 + length : before == (length << 8U | 0xd9U))
        reference.search_paths.push_back(bytes.substr(end - length, length));
    }
  }
  if (!reference.search_paths.empty()) return reference;
  throw Unreadable{"keeps its GPU code in kpack archives, which only the rocmprobe command reads",
                   "run `rocmprobe audit` on it"};
}

}  // namespace rocmprobe
