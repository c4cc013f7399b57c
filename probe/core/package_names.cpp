#include "core/package_names.hpp"

namespace rocmprobe {
namespace {

constexpr std::string_view package_word_separators = "-_.+~";

// The letters that it begins with: "py" for py312h1a2b3c4.
std::string_view stem_of_word(std::string_view word) { return word.substr(0, word.find_first_of("0123456789")); }

// `stems` has a space on each side of each.
bool has_stem_among(std::string_view word, std::string_view stems) {
  return contains(stems, " " + std::string(stem_of_word(word)) + " ");
}

bool names_platform_without_rocm(std::string_view word) {
  return has_stem_among(word,
                        " macos macosx osx darwin apple ios android freebsd pyodide emscripten wasm musl musllinux"
                        " aarch arm armv armhf armel ppc powerpc riscv loong loongarch ") ||
         is_member({"i386", "i686", "win32", "s390x"}, word);
}

// Of a system, a distribution or a Python; or a number, or conda's hash.
bool says_nothing_of_gpus(std::string_view word) {
  const bool is_hash = word.size() == 8 && word[0] == 'h' && parse_unsigned(word.substr(1), 16);
  return is_digit(word[0]) || is_hash || names_platform_without_rocm(word) ||
         has_stem_among(word,
                        " linux manylinux gnu unknown pc win windows msvc x amd bin ubuntu debian deb el rhel centos"
                        " rocky almalinux fedora fc sles suse cp py python np ");
}

std::set<std::string> variant_in(std::string_view text) {
  std::set<std::string> variant;
  for (const std::string& word : words(text, package_word_separators)) {
    if (has_stem_among(word, " rocm rocmsdk hip gfx ")) {
      variant.insert("rocm");
    } else if (!says_nothing_of_gpus(word)) {
      variant.insert(word);
    }
  }
  return variant;
}

// `version` may end in a local one, after a '+'.
PackageName package_named(std::string_view name, std::string_view version, const std::string& variant) {
  const std::size_t local = std::min(version.find('+'), version.size());
  std::string_view number = version.substr(0, local);
  consume(number, "v");
  while (ends_with(number, ".0")) number.remove_suffix(2);
  return {join(words(name, "-_."), "_"), std::string(number),
          variant_in(std::string(version.substr(local)) + "-" + variant)};
}

// NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM
std::optional<PackageName> wheel_named(const Strings& parts) {
  if (parts.size() < 5) return std::nullopt;
  PackageName wheel = package_named(parts[0], parts[1], "");
  wheel.is_wheel = true;
  if (parts.back() == "any") wheel.platform = Platform::any;
  return wheel;
}

// NAME_[EPOCH%3a]VERSION[-REVISION]_MACHINE
std::optional<PackageName> deb_named(const Strings& parts) {
  if (parts.size() < 2) return std::nullopt;
  const std::string whole = percent_decoded(parts[1]);
  const std::string version = whole.substr(whole.find(':') + 1);
  return package_named(parts[0], version.substr(0, version.find_first_of("-~")), "");
}

// The version is the first word that looks like one: 1.2, v1.2 or b7500. An rpm and a conda package have it last but
// one, so their names may have such words.
std::optional<PackageName> archive_named(const Strings& parts, bool ends_in_build) {
  const auto is_version = [](std::string_view word) {
    if (!consume(word, "v")) consume(word, "b");
    return !word.empty() && is_digit(word[0]);
  };
  for (std::size_t i = ends_in_build && parts.size() > 2 ? parts.size() - 2 : 1; i < parts.size(); ++i) {
    if (!is_version(parts[i]) || parts[i - 1] == "x86") continue;
    const auto version = parts.begin() + static_cast<std::ptrdiff_t>(i);
    return package_named(join({parts.begin(), version}, "-"), *version, join({version + 1, parts.end()}, "-"));
  }
  return std::nullopt;
}

std::optional<PackageName> package_by_kind(std::string_view stem, std::string_view extension) {
  if (extension == "whl") return wheel_named(words(stem, "-"));
  if (extension == "deb") return deb_named(words(stem, "_"));
  if (extension == "conda") return archive_named(words(stem, "-"), true);
  if (extension != "rpm") return archive_named(words(stem, "-_"), false);
  auto package = archive_named(words(stem, "-"), true);
  if (package && ends_with(stem, "src")) package->platform = Platform::source;
  return package;
}

}  // namespace

std::optional<PackageName> package_name_of(std::string_view path) {
  const Strings names = words(lower(path), "/!");
  if (names.empty() || !contains(names.back(), ".")) return std::nullopt;
  const std::string& file = names.back();
  std::string_view stem = std::string_view(file).substr(0, file.rfind('.'));
  if (ends_with(stem, ".tar")) stem.remove_suffix(4);
  auto package = package_by_kind(stem, file.substr(file.rfind('.') + 1));
  if (!package || package->platform != Platform::may_have_rocm) return package;

  Strings said = words(stem, package_word_separators);
  // A project may be named arm or apple.
  const Strings own = words(package->name, "_");
  erase_where(said, [&own](const std::string& word) { return is_member(own, word); });
  if (names.size() > 1 && !package->is_wheel) append(said, words(names[names.size() - 2], package_word_separators));
  if (any_of(said, names_platform_without_rocm)) package->platform = Platform::no_rocm;
  return package;
}

}  // namespace rocmprobe
