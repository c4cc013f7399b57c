#include "requirements/library.hpp"

#include "core/decode.hpp"

namespace rocmprobe {

LibraryRequirement parse_library_requirement(const GivenText& given) {
  const std::string plain = plain_text(given.text);
  const std::string_view text = trim(plain, " \t\n\"'");
  const std::size_t end = std::min(text.find_first_of("<>=!~ "), text.size());
  const std::string spec(trim(text.substr(end)));
  return {library_name(text.substr(0, end), given.origin), printable(spec),
          spec.empty() ? VersionSpec{} : parse_library_spec(spec, given.origin)};
}

Requirement require_library(LibrarySearch& search, const LibraryRequirement& wanted) {
  const LibraryRow* row = library_named(wanted.name);
  const std::string title = row != nullptr ? std::string(row->title) : wanted.name;
  const std::string asked = title + (wanted.spec.empty() ? "" : " " + wanted.spec_text);
  const auto library = search.find(wanted.name);
  if (!library) {
    const Finding absence = search.absence_of(wanted.name);
    return {asked, absence.exit == Exit::no ? "none" : "unknown", absence};
  }
  const auto& version = library->version;
  const std::string place = !library->library.empty()   ? library->library
                            : !library->package.empty() ? library->package
                                                        : library->include_dir;
  Requirement requirement{
      asked,
      version ? to_string(version->version, version->parts) + " (" + printable(library->version_source) + ")"
              : "one of unknown version (" + printable(place) + ")",
      std::nullopt};
  if (library->library.empty() && !library->is_only_headers) {
    requirement.warning = warning(Code::library_not_found, title + "'s CMake package is there, but not the library",
                                  "install the library itself", library->package);
  }
  if (wanted.spec.empty()) return requirement;
  const auto holds =
      version ? satisfies({version->version.major, version->version.minor, version->version.patch, version->parts == 3},
                          wanted.spec)
              : std::nullopt;
  if (!holds) {
    requirement.error = undecided(Code::requirement_undecided,
                                  "this needs " + asked + ", and no file states " +
                                      (version ? "the patch of " + describe(*library) : "its version"),
                                  "install its development package, whose CMake files and headers do", place);
  } else if (!*holds) {
    requirement.error =
        unmet(Code::requirement_unmet, "this needs " + asked + ", and this is " + describe(*library),
              "install such a version, or set ROCM_PATH to an install that has one; a library's version is not ROCm's",
              library->version_source);
  }
  return requirement;
}

}  // namespace rocmprobe
