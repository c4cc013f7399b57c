#include "core/package_names.hpp"

namespace rocmprobe {
namespace {

constexpr std::string_view package_word_separators = "-_.+~";

// The letters that it begins with: "py" for py312h1a2b3c4.
std::string stem_of_word(std::string_view word) {
  return std::string(word.substr(0, word.find_first_of("0123456789")));
}

// `stems` has a space on each side of each.
bool has_stem_among(std::string_view word, std::string_view stems) {
  return contains(stems, " " + stem_of_word(word) + " ");
}

bool names_platform_without_rocm(std::string_view word) {
  return has_stem_among(word,
                        " macos macosx osx darwin apple ios android freebsd pyodide emscripten wasm musl musllinux"
                        " aarch arm armv armhf armel ppc powerpc riscv loong loongarch ") ||
         is_member({"i386", "i686", "win32", "s390x"}, word);
}

// A wheel for "any" platform is pure Python.
bool names_other_backend(std::string_view word) {
  return has_stem_among(word, " cpu cpuonly nogpu norocm nohip any cu cuda nvidia xpu sycl vulkan opencl ");
}

bool names_rocm(std::string_view word) { return has_stem_among(word, " rocm rocmsdk hip gfx "); }

// Empty unless the word begins as 1.2, v1.2 or b7500 do.
std::string version_in_word(std::string_view word) {
  if (!consume(word, "v")) consume(word, "b");
  std::string_view number = word.substr(0, word.find_first_not_of("0123456789."));
  while (ends_with(number, ".") || ends_with(number, ".0")) number = number.substr(0, number.rfind('.'));
  return std::string(number);
}

PackageName package_named(const std::string& manager, const Strings& parts, std::size_t version) {
  const auto at = parts.begin() + static_cast<std::ptrdiff_t>(version);
  PackageName package{manager, words(join({parts.begin(), at}, "-"), package_word_separators)};
  package.tags = words(join({at, parts.end()}, "-"), package_word_separators);
  for (std::size_t i = version; i < parts.size(); ++i) {
    const std::string number = version_in_word(parts[i].substr(parts[i].find(':') + 1));  // after an epoch
    if (!number.empty() && (i == version || (manager.empty() && contains(parts[i], "."))))
      package.versions.push_back(number);
  }
  return package;
}

PackageName package_by_kind(std::string_view stem, const std::string& extension) {
  const Strings parts = words(percent_decoded(stem), extension == "deb" ? "_" : "-");
  // NAME-VERSION-… for a wheel, NAME_VERSION_MACHINE for a .deb, and NAME-VERSION-BUILD for the other two.
  if (is_member({"whl", "deb", "rpm", "conda"}, extension) && parts.size() >= 3) {
    const std::size_t version = extension == "whl" || extension == "deb" ? 1 : parts.size() - 2;
    const bool has_version = is_digit(parts[version][0]) && !ends_with(parts[version - 1], "x86");
    if (has_version) return package_named(extension, parts, version);
  }
  const Strings all = words(stem, "-_");
  std::size_t version = std::min<std::size_t>(1, all.size());
  while (version < all.size() && (version_in_word(all[version]).empty() || all[version - 1] == "x86")) ++version;
  return package_named(extension == "whl" ? extension : "", all, version);
}

Strings words_only_in(const PackageName& package, const PackageName& other, bool with_folder) {
  const auto words_of = [with_folder](const PackageName& one) {
    Strings all = one.name;
    append(all, one.tags);
    if (with_folder) append(all, one.folder);
    return all;
  };
  Strings own = words_of(package);
  erase_where(own, [others = words_of(other)](const std::string& word) { return is_member(others, word); });
  return own;
}

// The same for libk1 and libk2, and for k and k_rocm7.
Strings project_words(const PackageName& package) {
  Strings stems;
  for (const std::string& word : package.name) {
    std::string_view rest = word;
    if (stems.empty()) consume(rest, "lib");
    if (stems.empty() || (!names_rocm(rest) && !is_digit(rest[0]))) stems.push_back(stem_of_word(rest));
  }
  return stems;
}

// "rc1" for 1.1rc1 or 1.1~rc1, and empty for a final release. "dev" with no number is a package of headers.
std::string prerelease_of(const PackageName& package) {
  for (const std::string& tag : package.tags) {
    std::string word = tag.substr(std::min(tag.find_first_not_of("0123456789"), tag.size()));
    const std::string number = word.substr(stem_of_word(word).size());
    const bool has_number = !number.empty() && all_of(number, is_digit);
    if (has_stem_among(word, has_number ? " a alpha b beta dev pre rc " : " alpha beta rc ")) return word;
  }
  return "";
}

}  // namespace

std::optional<PackageName> package_name_of(std::string_view path) {
  const Strings names = words(lower(path), "/!");
  if (names.empty() || !contains(names.back(), ".")) return std::nullopt;
  const std::string& file = names.back();
  std::string_view stem = std::string_view(file).substr(0, file.rfind('.'));
  if (ends_with(stem, ".tar")) stem.remove_suffix(4);
  PackageName package = package_by_kind(stem, file.substr(file.rfind('.') + 1));
  if (names.size() > 1) package.folder = words(names[names.size() - 2], package_word_separators);
  return package.name.empty() ? std::nullopt : std::optional(package);
}

bool are_of_one_project(const PackageName& a, const PackageName& b) {
  // Where a package manager does not say where a name ends, any word after the first may be a system's.
  if (a.manager.empty() || a.manager != b.manager) return project_words(a)[0] == project_words(b)[0];
  return project_words(a) == project_words(b);
}

bool may_be_one_release(const PackageName& a, const PackageName& b) {
  return a.versions.empty() || b.versions.empty() ||
         any_of(a.versions, [&b](const std::string& version) { return is_member(b.versions, version); });
}

bool is_replaced_by(const PackageName& package, const PackageName& later) {
  if (package.versions.empty() || later.versions.empty() || project_words(package) != project_words(later))
    return false;
  if (!may_be_one_release(package, later)) return natural_less(package.versions[0], later.versions[0]);
  const std::string own = prerelease_of(package);
  const std::string theirs = prerelease_of(later);
  return !own.empty() && (theirs.empty() || natural_less(own, theirs));
}

bool is_named_for_rocm(const PackageName& package, const PackageName& other) {
  return any_of(package.tags, names_rocm) || any_of(words_only_in(package, other, false), names_rocm);
}

bool is_named_for_no_rocm(const PackageName& package, const PackageName& other) {
  const Strings own = words_only_in(package, other, true);
  return is_member(package.tags, "src") || any_of(own, names_platform_without_rocm) ||
         (any_of(own, names_other_backend) && !is_named_for_rocm(package, other));
}

}  // namespace rocmprobe
