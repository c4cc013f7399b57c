#include "artifacts/python/packages.hpp"

#include "artifacts/file_names.hpp"
#include "artifacts/python/interpreter.hpp"
#include "artifacts/python/pip_sdk.hpp"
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

std::string without_digits(std::string text) {
  text.erase(std::remove_if(text.begin(), text.end(), is_digit), text.end());
  return text;
}

std::vector<PythonPackage> listed_packages(const PathReading& reading, const PythonEnvironment& environment) {
  Faults faults;
  std::vector<PythonPackage> packages = packages_of(reading.tools.files.machine(), environment, faults);
  for (const Fault& fault : faults) {
    if (fault.kind != Fault::dead_link) add_unreadable(reading, fault.path, {problem_of(fault), fault_fix(fault)});
  }
  return packages;
}

bool is_left_out(const PathReading& reading, const PythonPackage& package) {
  return is_ignored(reading.tools.ignored, "", package.name) || is_ignored_in(reading, package.path);
}

// One that is ignored is still loaded by the packages that link it.
std::vector<PackageFiles> read_torch(const PathReading& reading, const std::vector<PythonPackage>& all) {
  const PythonPackage* torch = first_of(all, is_torch);
  if (torch == nullptr) return {};
  if (!is_left_out(reading, *torch)) return read_packages(reading, {*torch});
  LoadTools tools{reading.tools.files, reading.tools.paths, reading.tools.check, {}};
  StartingPoints not_asked_about{{torch->path}};
  reading.found.ignored_files.insert(torch->path);
  return read_packages({tools, not_asked_about}, {*torch});
}

std::vector<PackageFiles> read_others(const PathReading& reading, std::vector<PythonPackage> packages) {
  erase_where(packages, [&reading](const PythonPackage& package) {
    // A glob that matches its path leaves out each of its files, and counts them.
    const bool is_named = is_left_out(reading, package) && !is_ignored_in(reading, package.path);
    if (is_named) reading.found.ignored_files.insert(package.path);
    return is_named || is_torch(package) || starts_with(package.name, sdk_development_tree);
  });
  return read_packages(reading, packages);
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

class PackageStarts {
 public:
  PackageStarts(const PathReading& reading, const PythonEnvironment& environment, const std::vector<PythonPackage>& all,
                const std::vector<PythonPackage>& wanted, const Loader* program)
      : reading_(reading),
        environment_(environment),
        judges_torch_(any_of(wanted, is_torch)),
        torch_(read_torch(reading, all)),
        packages_(read_others(reading, wanted)),
        python_(reading.tools, environment, all, program, sample_binary(torch_, packages_)) {}

  // Returns whether there are any.
  bool add_all() {
    for (PackageFiles& torch : torch_) add_torch(torch);
    drop_alternatives();
    names_ = library_names_of(binaries_of(packages_));
    // Those of the second round need only one another.
    for (const bool are_needed : {false, true}) {
      for (const PackageFiles& package : packages_) {
        if (!is_of_sdk(package) && !is_only_linked(package) && judged_.count(package.package.path) == 0)
          add_package(package, are_needed);
      }
    }
    if (torch_mismatch_ && judges_torch_) {
      const bool has_other = any_of(starts_, [](const StartingPoint& start) { return !start.mismatch; });
      add_mismatch({"torch", {}}, *torch_mismatch_, torch_mismatch_->kind == Mismatch::torch_for_cpu && has_other);
    }
    if (!is_sdk_loaded_ && !torch_mismatch_) add_each_library(is_of_sdk);
    if (starts_.empty() && reading_.tools.ignored.empty()) add_each_library(is_only_linked);
    for (const PackageFiles& package : packages_) add_its_unloaded(package);
    const bool has_any = !starts_.empty();
    for (StartingPoint& start : starts_) reading_.found.all.push_back(std::move(start));
    return has_any;
  }

 private:
  [[nodiscard]] const Machine& machine() const { return reading_.tools.files.machine(); }

  [[nodiscard]] StartingPoint start_of(const PythonPackage& package, const Loader& loader) const {
    return starting_point_of(reading_, loader, package.name, StartingPoint::package);
  }

  void keep(const PythonPackage& package, StartingPoint start) {
    judged_.insert(package.path);
    for (const LoadedFile& loaded : start.process.files) {
      is_sdk_loaded_ = is_sdk_loaded_ || !sdk_package_holding(loaded.path).empty();
      asked_for_.insert(loader_name(*loaded.file));
      for (const Dependency& need : loaded.needs) asked_for_.insert(need.name);
    }
    starts_.push_back(std::move(start));
  }

  void add_mismatch(const PythonPackage& package, Mismatch mismatch, bool is_spare) {
    judged_.insert(package.path);
    (is_spare ? reading_.found.spares : starts_)
        .push_back({package.name, StartingPoint::package, reading_.path, {}, {}, std::move(mismatch)});
  }

  // What keeps it from being imported, before the loader has any say.
  [[nodiscard]] std::optional<Mismatch> import_mismatch(const PackageFiles& files, const LoadedFiles& entries) const {
    const auto is_stale = [this](const LoadedFile& entry) { return is_for_other_python(entry, environment_.version); };
    if (const LoadedFile* stale = first_of(entries, is_stale))
      return Mismatch{Mismatch::module_for_other_python, stale->label, environment_.version};
    const auto preloads = sdk_preloads_of(machine(), python_.packages(), files.package.path);
    if (!preloads || preloads->missing.empty()) return std::nullopt;
    return Mismatch{Mismatch::sdk_library_missing, preloads->missing};
  }

  void add_torch(PackageFiles& torch) {
    drop_modules_for_other_pythons(torch, environment_.version);
    const bool is_ignored = is_left_out(reading_, torch.package);
    const Loader loader = python_.import_torch(torch, is_ignored);
    if (is_ignored) return;
    torch_mismatch_ = torch_mismatch(machine(), torch.package);
    const auto is_for_hip = [](const LoadedFile& loaded) { return uses_hip(*loaded.file); };
    if (!judges_torch_ || torch_mismatch_ ||
        (none_of(loader.so_far().files, is_for_hip) && none_of(torch.contents.binaries, is_for_hip)))
      return;
    if (const auto mismatch = import_mismatch(torch, torch_entries(torch).second))
      return add_mismatch(torch.package, *mismatch, false);
    keep(torch.package, start_of(torch.package, loader));
    add_its_unloaded(torch);
  }

  // PyTorch's, or else the newest that a library gets which is named for one.
  std::optional<Version> runtime_version() {
    std::optional<Version> hip = reading_.tools.assumed_hip ? reading_.tools.assumed_hip : python_.hip_version();
    if (hip) return hip;
    for (const LoadedFile* binary : binaries_of(packages_)) {
      if (without_rocm_version(binary->label) != lower(binary->label) && python_.may_open(*binary))
        hip = std::max(hip, python_.hip_version(binary));
    }
    return hip;
  }

  // For other versions of Python, and of ROCm.
  void drop_alternatives() {
    Strings labels;
    const std::optional<Version> hip = runtime_version();
    for (PackageFiles& package : packages_) {
      drop_modules_for_other_pythons(package, environment_.version);
      if (const auto lack = hip ? pick_variant(machine(), *hip, package) : std::nullopt)
        add_mismatch({package.package.name, {}}, *lack, true);
    }
    constexpr Version newer_than_any{99};
    for (const LoadedFile* binary : binaries_of(packages_)) labels.push_back(binary->label);
    const std::set<std::string> others = names_for_other_hips(labels, hip.value_or(newer_than_any));
    for (PackageFiles& package : packages_)
      erase_where(package.contents.binaries, [&others](const LoadedFile& one) { return others.count(one.label) > 0; });
  }

  using Trials = std::vector<std::pair<const LoadedFile*, Trial>>;

  // Of those that concern HIP.
  Trials trials_of(const PackageFiles& files, Loader& host, bool are_needed) const {
    Trials trials;
    for (const LoadedFile& binary : files.contents.binaries) {
      if (is_needed(names_, binary) != are_needed || !python_.may_open(binary)) continue;
      if (are_needed && asked_for_.count(loader_name(*binary.file)) > 0) continue;
      if (const Trial trial = trial_of(host, binary, names_); trial.uses_hip) trials.emplace_back(&binary, trial);
    }
    return trials;
  }

  // One with no GPU code that misses something else, such as a codec, is spare if the package has other ways in, and
  // does not always import it. Those whose names differ by a number are tried in turn, and one is enough.
  LoadedFiles without_spares(const PackageFiles& files, const Trials& trials, const Loader& host,
                             const PackageCode& code) {
    std::map<std::string, std::pair<std::size_t, bool>> numbered;  // how many, and whether one is complete
    for (const auto& [binary, trial] : trials) {
      auto& [count, has_complete] = numbered[without_digits(binary->label)];
      ++count;
      has_complete = has_complete || trial.is_complete;
    }
    const bool has_others = any_of(trials, [](const auto& one) { return one.second.is_complete; });
    LoadedFiles entries;
    for (const auto& [binary, trial] : trials) {
      const auto [count, has_complete] = numbered.at(without_digits(binary->label));
      if (trial.is_complete || trial.matters || (!has_others && count == 1) ||
          code.imported.count(module_name(*binary)) > 0) {
        entries.push_back(*binary);
      } else if (!has_complete) {
        judged_.insert(files.package.path);
        reading_.found.spares.push_back(start_of(files.package, python_.with(host, {*binary})));
      }
    }
    return entries;
  }

  // It may be only a program, as some servers are, or be for another kind of machine.
  void add_without_modules(const PackageFiles& files) {
    for (const LoadedFile& binary : files.contents.binaries) {
      const bool is_program = binary.file->dynamic.is_program;
      if (!is_program && uses_hip(*binary.file) && !python_.may_open(binary) && !is_part_of_runtime(binary))
        return add_mismatch(files.package, {Mismatch::module_for_other_python, binary.label}, false);
      if (!is_program) continue;
      const Loader loader = started_program(reading_.tools, binary);
      if (program_concerns_hip(loader.so_far(), names_))
        keep(files.package, starting_point_of(reading_, loader, binary.label, StartingPoint::package));
    }
  }

  void add_package(const PackageFiles& files, bool are_needed) {
    const PythonPackage& package = files.package;
    if (files.contents.binaries.empty()) return;
    if (const auto cuda = cuda_mismatch(files)) {
      judged_.insert(package.path);
      // Beside a PyTorch for CUDA, it is no cause of its own.
      if (!torch_mismatch_ || torch_mismatch_->kind != Mismatch::torch_for_cuda)
        add_mismatch(package, cuda->mismatch, !cuda->is_imported);
      return;
    }
    Loader host = python_.before(files);
    Trials trials = trials_of(files, host, are_needed);
    if (trials.empty()) return are_needed ? add_without_modules(files) : void();
    // Its code is read only where it may change something.
    std::optional<PackageCode> code;
    if (has_sdk(python_.packages()) || any_of(trials, [](const auto& one) { return !one.second.is_complete; })) {
      code = code_of(machine(), files);
      host = python_.before(files, *code);
      trials = trials_of(files, host, are_needed);
    }
    const LoadedFiles entries = without_spares(files, trials, host, code.value_or(PackageCode{}));
    if (entries.empty()) return;
    if (const auto mismatch = import_mismatch(files, entries)) return add_mismatch(package, *mismatch, false);
    StartingPoint start = start_of(package, python_.with(host, entries));
    if (is_refused(start) && !code) code = code_of(machine(), files);
    if (is_refused(start) && code->opens_globally) {
      for (const LoadedFile& library : code->named_libraries) {
        if (python_.may_open(library) && trial_of(host, library, {}).is_complete)
          host.open(library, SymbolScope::global);
      }
      start = start_of(package, python_.with(host, entries));
    }
    keep(package, std::move(start));
  }

  // Each that no other of them loads is a starting point by itself.
  void add_each_library(bool (*is_wanted)(const PackageFiles&)) {
    std::set<FileIdentity> loaded;
    Loader host = python_.before(PackageFiles{});
    for (const bool are_needed : {false, true}) {
      for (const PackageFiles& files : packages_) {
        for (const LoadedFile& binary : files.contents.binaries) {
          if (!is_wanted(files) || is_needed(names_, binary) != are_needed || !python_.may_open(binary)) continue;
          if (loaded.count(binary.file->identity) > 0 || is_extra_for_one_gpu(binary.label)) continue;
          if (!trial_of(host, binary, names_).uses_hip) continue;
          const Loader loader = python_.with(host, {binary});
          keep(files.package, starting_point_of(reading_, loader, binary.label, StartingPoint::in_folder));
          for (const LoadedFile& file : loader.so_far().files) loaded.insert(file.file->identity);
        }
      }
    }
  }

  // The SDK's own files count only as they are loaded.
  void add_its_unloaded(const PackageFiles& files) const {
    if (is_of_sdk(files)) return;
    const bool is_judged = judged_.count(files.package.path) > 0;
    add_unloaded(reading_, {{}, files.contents.loose_code, is_judged ? files.contents.kernel_folders : Strings{}});
  }

  const PathReading& reading_;
  const PythonEnvironment& environment_;
  bool judges_torch_;
  std::vector<PackageFiles> torch_;     // one, or none
  std::vector<PackageFiles> packages_;  // the others
  Interpreter python_;
  LibraryNames names_;
  std::optional<Mismatch> torch_mismatch_;
  bool is_sdk_loaded_ = false;
  std::set<std::string> judged_;     // packages, by path
  std::set<std::string> asked_for_;  // libraries, by name
  std::vector<StartingPoint> starts_;
};

}  // namespace

bool add_packages(const PathReading& reading, const PythonEnvironment& environment, const Loader* program) {
  const std::vector<PythonPackage> all = listed_packages(reading, environment);
  const bool has_any = PackageStarts(reading, environment, all, all, program).add_all();
  if (has_any && program == nullptr && (environment.is_interpreter_gone || !environment.changed_to.empty())) {
    const Mismatch mismatch =
        environment.is_interpreter_gone
            ? Mismatch{Mismatch::interpreter_gone, shown_in(reading, environment.interpreter)}
            : Mismatch{Mismatch::interpreter_changed, environment.changed_to, environment.version};
    // A sysroot may be only a part of a system.
    const bool is_sure = is_live(reading.tools.files.machine()) || !environment.is_interpreter_gone;
    (is_sure ? reading.found.all : reading.found.spares)
        .push_back({"python", StartingPoint::package, reading.path, {}, {}, mismatch});
  }
  return has_any;
}

bool add_package_part(const PathReading& reading, const PythonEnvironment& environment, const Loader* program) {
  if (!sdk_package_holding(reading.folder).empty()) return false;
  const std::vector<PythonPackage> all = listed_packages(reading, environment);
  const PythonPackage* package = package_holding(all, reading.folder);
  return package != nullptr && PackageStarts(reading, environment, all, {*package}, program).add_all();
}

Loader python_host(LoadTools& tools, const PythonEnvironment& environment, const LoadedFile& library) {
  StartingPoints not_asked_about{{library.name}};
  const PathReading reading{tools, not_asked_about};
  const std::vector<PythonPackage> all = listed_packages(reading, environment);
  Interpreter python(tools, environment, all, nullptr, library);
  for (const PackageFiles& torch : read_torch(reading, all))
    python.import_torch(torch, is_left_out(reading, torch.package));
  const PythonPackage* package = package_holding(all, resolved(tools.files.machine(), parent_path(library.path)));
  if (package == nullptr || is_torch(*package)) return python.before({{}, {{library}, {}, {}}});
  const PackageFiles files = read_packages(reading, {*package})[0];
  return python.before(files, code_of(tools.files.machine(), files));
}

}  // namespace rocmprobe
