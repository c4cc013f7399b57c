#include "artifacts/python/interpreter.hpp"

#include "artifacts/process/run_time_loads.hpp"
#include "artifacts/process/runtime_version.hpp"
#include "artifacts/python/pip_sdk.hpp"
#include "core/library_table.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

Loader started_python(LoadTools& tools, const PythonEnvironment& environment, const LoadedFile& sample) {
  const LoadedFile interpreter = file_at(tools.files, environment.interpreter);
  if (interpreter.file->dynamic.is_program) return started_program(tools, interpreter);
  return {tools.paths, sample.file->dynamic.machine, {"libc.so.6", "libm.so.6"}};
}

Trial trial_in(Loader& host, const LoadedFile& library, const LibraryNames& names) {
  const std::size_t first = host.so_far().files.size();
  return host.try_open(library, [&](const Process& process, std::size_t number) {
    Trial trial{concerns_hip(process, reached_from(process, {number}), names)};
    for (std::size_t i = first; i < process.files.size(); ++i) {
      const InstalledFile& file = *process.files[i].file;
      if (!cuda_library_of(file).empty()) return Trial{};
      trial.matters = trial.matters || concerns_gpu_code(file.contents) || is_of_rocm(loader_name(file));
      for (const Dependency& need : process.files[i].needs) {
        if (!is_broken(need)) continue;
        trial.is_complete = false;
        trial.matters = trial.matters || is_of_rocm(need.name) || names.using_hip.count(need.name) > 0;
      }
    }
    return trial;
  });
}

// The order of the imports is not known, so those that need another's help come last.
void open_all(Loader& loader, const LoadedFiles& libraries, SymbolScope scope) {
  LoadedFiles later;
  for (const LoadedFile& library : libraries) {
    if (trial_in(loader, library, {}).is_complete) {
      loader.open(library, scope);
    } else {
      later.push_back(library);
    }
  }
  for (const LoadedFile& library : later) loader.open(library, scope);
}

}  // namespace

Interpreter::Interpreter(LoadTools& tools, const PythonEnvironment& environment, std::vector<PythonPackage> packages,
                         const Loader* program, const LoadedFile& sample)
    : tools_(tools),
      packages_(std::move(packages)),
      host_(program != nullptr ? *program : started_python(tools, environment, sample)) {
  host_.become_host();
}

Loader Interpreter::import_torch(const PackageFiles& torch) {
  auto [first, entries] = torch_entries(torch);
  erase_where(entries, [this](const LoadedFile& binary) { return !may_open(binary); });
  Loader loader = with_package(torch.package, entries, first);
  open_at_run_time(tools_.files, loader);
  host_ = loader;
  host_.become_host();
  return loader;
}

Loader Interpreter::with_package(const PythonPackage& package, const LoadedFiles& libraries,
                                 const Preloads& first) const {
  Loader loader = host_;
  preload_sdk(tools_.files, packages_, package.path, loader);
  open_all(loader, first.libraries, first.scope);
  open_all(loader, libraries, SymbolScope::local);
  end_sdk_loan(tools_.files, packages_, loader);
  return loader;
}

Loader Interpreter::host_in(const std::string& folder) const {
  Loader loader = host_;
  if (const PythonPackage* package = package_holding(packages_, folder))
    preload_sdk(tools_.files, packages_, package->path, loader);
  return loader;
}

bool Interpreter::may_open(const LoadedFile& binary) const {
  const Dynamic& dynamic = binary.file->dynamic;
  return !dynamic.is_program && dynamic.machine == host_.machine() && !is_part_of_runtime(binary);
}

Trial Interpreter::trial_of(const LoadedFile& library, const LibraryNames& names) {
  return trial_in(host_, library, names);
}

std::optional<Version> Interpreter::hip_version(const LoadedFile* library) {
  const auto version_in = [this](const Process& process, std::size_t /*number*/) -> std::optional<Version> {
    for (const std::size_t runtime : runtimes_in(process)) {
      if (const auto known = version_of_runtime(tools_.files.machine(), process.files[runtime])) return known->version;
    }
    return std::nullopt;
  };
  return library != nullptr ? host_.try_open(*library, version_in) : version_in(host_.so_far(), 0);
}

}  // namespace rocmprobe
