#include "artifacts/folder.hpp"

#include <set>

#include "bytes/stores.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

bool lies_in(const std::string& path, const std::string& folder) {
  return starts_with(join_path(path, ""), join_path(folder, ""));
}

class FolderContainer final : public Container {
 public:
  FolderContainer(std::string name, std::string location, Progress progress)
      : name_(std::move(name)), root_(std::move(location)), progress_(std::move(progress)) {
    if (const auto problem = add_entries("", root_)) throw Unreadable(*problem);
  }

  std::optional<Member> next() override {
    file_.reset();
    if (pending_.empty()) return std::nullopt;
    current_ = std::move(pending_.back());
    pending_.pop_back();
    const auto real = is_link(current_.path) ? real_path({}, current_.path) : current_.path;
    if (!real) return Member{current_.name, MemberKind::broken_link, current_.path, {}};
    if (!should_visit(*real, *real != current_.path)) return Member{current_.name, MemberKind::link, current_.path, {}};
    current_.path = *real;
    const FileKind kind = file_kind({}, *real);
    if (kind == FileKind::folder)
      return Member{current_.name, MemberKind::folder, *real, add_entries(current_.name + "/", *real)};
    return Member{current_.name, kind == FileKind::other ? MemberKind::special : MemberKind::file, *real, {}};
  }

  Span open() override {
    const auto on_read = [this](std::size_t bytes) {
      if (progress_) progress_(join_path(name_, current_.name), bytes);
    };
    return file_.emplace(current_.path, on_read).span();
  }

 private:
  struct Entry {
    std::string name;
    std::string path;
  };

  // Returns why the folder cannot be listed, if it cannot.
  std::optional<Unreadable> add_entries(const std::string& prefix, const std::string& folder) {
    const Listing listing = list_folder({}, folder);
    if (listing.error) return Unreadable{"cannot be listed: " + listing.error.message(), "check its permissions"};
    for (auto name = listing.names.rbegin(); name != listing.names.rend(); ++name)
      pending_.push_back({prefix + *name, join_path(folder, *name)});
    return std::nullopt;
  }

  // A link into the folder leads to what is read under its own name, and a link to a folder above it is a loop.
  bool should_visit(const std::string& real, bool by_link) {
    if (lies_in(real, root_)) return !by_link;
    return !lies_in(root_, real) && followed_.insert(real).second;
  }

  std::string name_;
  std::string root_;
  Progress progress_;
  std::vector<Entry> pending_;      // the next one last
  std::set<std::string> followed_;  // the places outside the root that links have led to
  Entry current_;
  std::optional<FileBytes> file_;
};

}  // namespace

std::unique_ptr<Container> open_folder(const std::string& name, const std::string& location, const Progress& progress) {
  return std::make_unique<FolderContainer>(name, location, progress);
}

}  // namespace rocmprobe
