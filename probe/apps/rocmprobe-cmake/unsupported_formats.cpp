// What the helper has in place of the readers in adapters/.
#include "formats/containers/archives.hpp"
#include "formats/containers/image.hpp"
#include "formats/containers/rpm.hpp"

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

// Their layers are tar files.
std::vector<Image> read_images(const FindManifest& /*find*/) { return {}; }

}  // namespace rocmprobe
