#include "artifacts/python/packages.hpp"

#include "artifacts/file_names.hpp"
#include "artifacts/python/package_starts.hpp"
#include "artifacts/python/pip_sdk.hpp"
#include "core/library_table.hpp"
#include "core/rocm_in_name.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

bool is_torch(const PythonPackage& package) { return package.name == "torch"; }
bool is_of_sdk(const PackageFiles& files) { return starts_with(files.package.name, sdk_prefix); }
// auditwheel's folder of what a wheel's modules link, and NVIDIA's of CUDA's libraries.
bool is_only_linked(const PackageFiles& files) {
  return ends_with(files.package.name, ".libs") || files.package.name == "nvidia";
}

bool loads_sdk(const StartingPoint& start) { return has_sdk_file(start.process); }

bool has_own_gpu_work(const StartingPoint& start) {
  return !is_refused(start) && any_of(start.process.files, [](const LoadedFile& loaded) {
    return !loaded.is_hosts && (concerns_gpu_code(loaded.file->contents) || library_of_file(loaded.path) != nullptr);
  });
}

bool misses_torch(const StartingPoint& start) {
  return is_refused(start) &&
         any_of(start.process.files, [](const LoadedFile& loaded) { return !loaded.is_hosts && links_torch(loaded); });
}

PythonPackages listed_packages(const PathReading& reading, const PythonEnvironment& environment) {
  Faults faults;
  PythonPackages packages = packages_of(reading.tools.files.machine(), environment, faults);
  for (const Fault& fault : faults) {
    if (fault.kind != Fault::dead_link) add_unreadable(reading, fault.path, {problem_of(fault), fault_fix(fault)});
  }
  return packages;
}

// Nothing shows whether they use the GPU. They may be there where the environment is used, as when it was copied.
void add_lost(const PathReading& reading, const LostPackages& lost) {
  if (is_ignored_in(reading, lost.path) || is_ignored(reading.tools.ignored, "", file_name(lost.path))) {
    reading.found.ignored_files.insert(lost.path);
    return;
  }
  add_unreadable(reading, lost.path,
                 {lost.place.empty() ? "is a link that leads nowhere"
                                     : "leads to " + printable(lost.place) + ", which is not there",
                  "restore that package or uninstall it; or if the program never imports it, give --ignore " +
                      file_name(lost.path)});
}

// The name that pip has for it. A compiled module at the top of a site often belongs to a package of another name.
std::string distribution_of(const PathReading& reading, const PythonPackage& package) {
  const bool is_module = has_binary_name(package.path);
  return distribution_holding(reading.tools.files.machine(),
                              is_module ? package.path : join_path(package.path, "__init__.py"));
}

bool is_left_out(const PathReading& reading, const PythonPackage& package) {
  const Strings& globs = reading.tools.ignored;
  if (is_ignored(globs, "", package.name) || is_ignored_in(reading, package.path)) return true;
  const std::string dashed = join(split(package.name, '_'), "-");
  const std::string owner =
      !globs.empty() && has_binary_name(package.path) ? distribution_of(reading, package) : dashed;
  return is_ignored(globs, "", owner) || is_ignored(globs, "", join(split(owner, '-'), "_"));
}

// One that is ignored is still loaded by the packages that link it.
std::vector<PackageFiles> read_torch(const PathReading& reading, const std::vector<PythonPackage>& all,
                                     std::optional<Os> os) {
  const PythonPackage* torch = first_of(all, is_torch);
  if (torch == nullptr) return {};
  if (!is_left_out(reading, *torch)) return read_packages(reading, {*torch}, os);
  LoadTools tools{reading.tools.files, reading.tools.paths, reading.tools.check, {}};
  StartingPoints not_asked_about{{torch->path}};
  reading.found.ignored_files.insert(torch->path);
  return read_packages({tools, not_asked_about}, {*torch}, os);
}

std::vector<PackageFiles> read_others(const PathReading& reading, std::vector<PythonPackage> packages,
                                      std::optional<Os> os) {
  erase_where(packages, [&reading](const PythonPackage& package) {
    // A glob that matches its path leaves out each of its files, and counts them.
    const bool is_named = is_left_out(reading, package) && !is_ignored_in(reading, package.path);
    if (is_named) reading.found.ignored_files.insert(package.path);
    return is_named || is_torch(package) || starts_with(package.name, sdk_development_tree);
  });
  return read_packages(reading, packages, os);
}

LoadedFile sample_binary(const std::vector<PackageFiles>& torch, const std::vector<PackageFiles>& others) {
  const LoadedFile* sample = nullptr;
  for (const auto* packages : {&torch, &others}) {
    for (const LoadedFile* binary : binaries_of(*packages)) {
      if (sample == nullptr || (!uses_hip(*sample->file) && uses_hip(*binary->file))) sample = binary;
    }
  }
  return sample != nullptr ? *sample : unreadable_file({}, {});
}

// PyTorch's, or else the newest that a library gets which is named for one.
std::optional<Version> hip_of_environment(Interpreter& python, const std::vector<PackageFiles>& packages) {
  std::optional<Version> hip = python.hip_version();
  if (hip) return hip;
  for (const LoadedFile* binary : binaries_of(packages)) {
    if (without_rocm_version(binary->label) != lower(binary->label) && python.may_open(*binary))
      hip = std::max(hip, python.hip_version(binary));
  }
  return hip;
}

// For other versions of Python, and of ROCm.
void drop_alternatives(const PathReading& reading, Interpreter& python, std::vector<PackageFiles>& packages,
                       bool has_rocm_torch) {
  const auto hip = reading.tools.assumed_hip ? reading.tools.assumed_hip : hip_of_environment(python, packages);
  for (PackageFiles& package : packages) {
    drop_modules_for_other_pythons(package, python.version());
    if (const auto lack =
            hip && has_rocm_torch ? pick_variant(reading.tools.files.machine(), *hip, package) : std::nullopt)
      reading.found.spares.push_back(mismatched(reading, package.package.name, *lack));
  }
  constexpr Version newer_than_any{99};
  Strings labels;
  for (const LoadedFile* binary : binaries_of(packages)) labels.push_back(binary->label);
  const std::set<std::string> others = names_for_other_hips(labels, hip.value_or(newer_than_any));
  for (PackageFiles& package : packages)
    erase_where(package.contents.binaries, [&others](const LoadedFile& one) { return others.count(one.label) > 0; });
}

class EnvironmentStarts {
 public:
  EnvironmentStarts(const PathReading& reading, const PythonEnvironment& environment,
                    const std::vector<PythonPackage>& all, const std::vector<PythonPackage>& wanted,
                    const Loader* program)
      : reading_(reading),
        judges_torch_(any_of(wanted, is_torch)),
        torch_(read_torch(reading, all, environment.os)),
        packages_(read_others(reading, wanted, environment.os)),
        python_(reading.tools, environment, all, program, sample_binary(torch_, packages_)) {}

  // Returns whether there are any.
  bool add_all() {
    for (PackageFiles& torch : torch_) add_torch(torch);
    drop_alternatives(reading_, python_, packages_, has_rocm_torch());
    names_ = library_names_of(binaries_of(packages_));
    for (const PackageFiles& package : packages_) {
      if (!is_of_sdk(package) && !is_only_linked(package)) add_package(package);
    }
    if (torch_mismatch_ && judges_torch_) add_torch_mismatch(*torch_mismatch_);
    if (none_of(starts_, loads_sdk) && !torch_mismatch_) add_each_library(is_of_sdk);
    if (starts_.empty() && reading_.tools.ignored.empty()) add_each_library(is_only_linked);
    const bool has_any = !starts_.empty();
    for (StartingPoint& start : starts_) reading_.found.all.push_back(std::move(start));
    return has_any;
  }

 private:
  [[nodiscard]] const Machine& machine() const { return reading_.tools.files.machine(); }
  [[nodiscard]] bool has_rocm_torch() const { return !torch_.empty() && !torch_mismatch_; }

  void add_mismatch(const std::string& package, const Mismatch& mismatch, bool is_spare) {
    (is_spare ? reading_.found.spares : starts_).push_back(mismatched(reading_, package, mismatch));
  }

  void add_torch(PackageFiles& torch) {
    drop_modules_for_other_pythons(torch, python_.version());
    const bool is_ignored = is_left_out(reading_, torch.package);
    const Loader loader = python_.import_torch(torch, is_ignored);
    if (is_ignored) return;
    torch_mismatch_ = torch_mismatch(machine(), torch.package);
    const bool concerns_gpu = any_of(loader.so_far().files, is_for_hip) || any_of(torch.contents.binaries, is_for_hip);
    if (!judges_torch_ || torch_mismatch_ || !concerns_gpu) return;
    if (const auto mismatch = import_mismatch(machine(), python_, torch, torch_entries(torch).second))
      return add_mismatch("torch", *mismatch, false);
    starts_.push_back(starting_point_of(reading_, loader, "torch", StartingPoint::package));
    add_unloaded(reading_, torch.contents);
  }

  // The packages that were built for ROCm's PyTorch fail for that one cause.
  void add_torch_mismatch(const Mismatch& mismatch) {
    const bool is_spare = mismatch.kind == Mismatch::torch_for_cpu && any_of(starts_, has_own_gpu_work);
    if (!is_spare) erase_where(starts_, misses_torch);
    add_mismatch("torch", mismatch, is_spare);
  }

  void add_package(const PackageFiles& package) {
    if (torch_mismatch_ && follows_torch(package)) return;
    if (const auto cuda = cuda_mismatch(package)) {
      // Beside a PyTorch for CUDA, it is no cause of its own.
      if (!torch_mismatch_ || torch_mismatch_->kind != Mismatch::torch_for_cuda)
        add_mismatch(package.package.name, cuda->mismatch, !cuda->is_imported);
      return;
    }
    const FolderContents& contents = package.contents;
    const PackageStarts own =
        contents.binaries.empty() ? PackageStarts{} : starts_of(reading_, python_, package, names_);
    if (has_rocm_torch() && none_of(own.starts, is_refused) && is_cpu_extension(machine(), package))
      add_mismatch(package.package.name, {Mismatch::code_for_cpu, {}}, true);
    append(starts_, own.starts);
    append(reading_.found.spares, own.spares);
    add_unloaded(reading_, {{}, contents.loose_code, own.starts.empty() ? Strings{} : contents.kernel_folders});
  }

  // Each that no other of them loads is a starting point by itself.
  void add_each_library(bool (*is_wanted)(const PackageFiles&)) {
    std::set<FileIdentity> loaded;
    Loader host = python_.before({});
    for (const bool are_needed : {false, true}) {
      for (const PackageFiles& files : packages_) {
        for (const LoadedFile& binary : files.contents.binaries) {
          if (!is_wanted(files) || is_needed(names_, binary) != are_needed || !python_.may_open(binary)) continue;
          if (loaded.count(binary.file->identity) > 0 || is_extra_for_one_gpu(binary.label)) continue;
          if (!trial_of(host, binary, names_).uses_hip) continue;
          const Loader loader = python_.with(host, {binary});
          starts_.push_back(starting_point_of(reading_, loader, binary.label, StartingPoint::in_folder));
          for (const LoadedFile& file : loader.so_far().files) loaded.insert(file.file->identity);
        }
      }
    }
  }

  const PathReading& reading_;
  bool judges_torch_;
  std::vector<PackageFiles> torch_;     // one, or none
  std::vector<PackageFiles> packages_;  // the others
  Interpreter python_;
  LibraryNames names_;
  std::optional<Mismatch> torch_mismatch_;
  std::vector<StartingPoint> starts_;
};

}  // namespace

bool add_packages(const PathReading& reading, const PythonEnvironment& environment, const Loader* program) {
  const auto [all, lost] = listed_packages(reading, environment);
  for (const LostPackages& one : lost) add_lost(reading, one);
  const bool has_any = EnvironmentStarts(reading, environment, all, all, program).add_all();
  if (has_any && program == nullptr && (environment.is_interpreter_gone || !environment.changed_to.empty())) {
    const Mismatch mismatch =
        environment.is_interpreter_gone
            ? Mismatch{Mismatch::interpreter_gone, shown_in(reading, environment.interpreter)}
            : Mismatch{Mismatch::interpreter_changed, environment.changed_to, environment.version};
    // A sysroot may be only a part of a system.
    const bool is_sure = is_live(reading.tools.files.machine()) || !environment.is_interpreter_gone;
    (is_sure ? reading.found.all : reading.found.spares).push_back(mismatched(reading, "python", mismatch));
  }
  return has_any;
}

bool add_package_part(const PathReading& reading, const PythonEnvironment& environment, const Loader* program) {
  if (!sdk_package_holding(reading.folder).empty()) return false;
  const std::vector<PythonPackage> all = listed_packages(reading, environment).found;
  const PythonPackage* package = package_holding(all, reading.folder);
  if (package == nullptr) return false;
  std::vector<PythonPackage> wanted{*package};
  const std::string owner = distribution_of(reading, *package);
  for (const PythonPackage& other : all) {
    if (has_binary_name(other.path) && !owner.empty() && distribution_of(reading, other) == owner)
      wanted.push_back(other);
  }
  return EnvironmentStarts(reading, environment, all, wanted, program).add_all();
}

Loader python_host(LoadTools& tools, const PythonEnvironment& environment, const LoadedFile& library) {
  StartingPoints not_asked_about{{library.name}};
  const PathReading reading{tools, not_asked_about};
  const std::vector<PythonPackage> all = listed_packages(reading, environment).found;
  Interpreter python(tools, environment, all, nullptr, library);
  const Os os = python.os();
  for (const PackageFiles& torch : read_torch(reading, all, os))
    python.import_torch(torch, is_left_out(reading, torch.package));
  const PythonPackage* package = package_holding(all, resolved(tools.files.machine(), parent_path(library.path)));
  if (package == nullptr || is_torch(*package)) return python.before({{}, {{library}, {}, {}}});
  const PackageFiles files = read_packages(reading, {*package}, os)[0];
  return python.before(files, code_of(tools.files.machine(), files));
}

}  // namespace rocmprobe
