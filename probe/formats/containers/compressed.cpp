// Not libarchive's filters: they leave gzip's checksum unchecked, and stack up unseen by the budget.
#include "formats/containers/compressed.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

class Decompression {
 public:
  Decompression(Input& file, Compression method, UnpackBudget& budget)
      : file_(file), budget_(budget), decoder_(make_decoder(method)) {}

  std::size_t read(char* out, std::size_t room) {
    for (;;) {
      if (unread_.empty()) unread_ = {block_.data(), file_.read(block_.data(), block_.size())};
      if (has_ended_) {
        if (unread_.empty()) return 0;
        unread_.remove_prefix(std::min(unread_.find_first_not_of('\0'), unread_.size()));  // padding
        if (unread_.empty()) continue;
        decoder_->reset();
      }
      const Decoder::Step step = decoder_->step(unread_, out, room);
      if (step.taken == 0 && step.given == 0 && !step.ended) damaged("its compressed data is cut short");
      unread_.remove_prefix(step.taken);
      has_ended_ = step.ended;
      budget_.spend(step.given + (step.ended ? 512 : 0));  // a row of empty streams takes time too
      if (step.given > 0) return step.given;
    }
  }

 private:
  Input& file_;
  UnpackBudget& budget_;
  std::unique_ptr<Decoder> decoder_;
  std::string block_ = std::string(1U << 16U, '\0');
  std::string_view unread_;
  bool has_ended_ = false;
};

}  // namespace

Input decompressed(Input& file, Compression method, UnpackBudget& budget) {
  const auto stream = std::make_shared<Decompression>(file, method, budget);
  return Input([stream](char* out, std::size_t room) { return stream->read(out, room); });
}

}  // namespace rocmprobe
