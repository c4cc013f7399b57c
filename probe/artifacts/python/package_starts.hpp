// The starting points of one package: its modules and libraries together, and each of its programs.
#pragma once

#include "artifacts/python/interpreter.hpp"

namespace rocmprobe {

struct PackageStarts {
  std::vector<StartingPoint> starts{};
  std::vector<StartingPoint> spares{};
};

StartingPoint mismatched(const PathReading& reading, const std::string& package, Mismatch mismatch);
// What keeps it from being imported, before the loader has any say. `entries` are the files that Python would open.
std::optional<Mismatch> import_mismatch(const Machine& machine, const Interpreter& python, const PackageFiles& package,
                                        const LoadedFiles& entries);

// Empty for a package that has nothing to do with HIP. `names` are those of the whole environment.
PackageStarts starts_of(const PathReading& reading, const Interpreter& python, const PackageFiles& package,
                        const LibraryNames& names);

}  // namespace rocmprobe
