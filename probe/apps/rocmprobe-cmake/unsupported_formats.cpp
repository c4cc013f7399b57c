// What the helper has in place of the readers in adapters/.
#include "formats/archives.hpp"
#include "formats/image.hpp"
#include "formats/kpack.hpp"
#include "formats/tensile_index.hpp"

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

Input unwrap_rpm(Input& /*file*/, const ReadOptions& /*options*/) { only_for_the_command("an rpm"); }

// Its folder is then judged by the files that are named for the GPU.
Strings read_tensile_index(Input& /*file*/) { return {}; }

// Their layers are tar files.
std::vector<Image> read_images(const FindManifest& /*find*/) { return {}; }

// Its code counts only through a library's reference, which is refused below.
Contents read_kpack_archive(const Span& /*file*/, const ReadOptions& /*options*/) { return {}; }

KpackReference read_kpack_reference(const Span& /*section*/) {
  throw Unreadable{"keeps its GPU code in kpack archives, which only the rocmprobe command reads",
                   "run `rocmprobe audit` on it"};
}

}  // namespace rocmprobe
