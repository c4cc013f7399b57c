// What the helper has in place of the readers in adapters/.
#include "formats/kpack.hpp"
#include "formats/zip.hpp"

namespace rocmprobe {

std::unique_ptr<Container> open_zip(const Span& /*file*/) {
  throw Unreadable{"is a zip file, which only the rocmprobe command reads", "run `rocmprobe audit` on it"};
}

// Its code counts only through a library's reference, which is refused below.
Contents read_kpack_archive(const Span& /*file*/, const ReadOptions& /*options*/) { return {}; }

KpackReference read_kpack_reference(const Span& /*section*/) {
  throw Unreadable{"keeps its GPU code in kpack archives, which only the rocmprobe command reads",
                   "run `rocmprobe audit` on it"};
}

}  // namespace rocmprobe
