#include "build/project/arch_flags.hpp"

#include "core/target_id.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// The build tree's copy of a file may be that of the last configure, and a relative path leads there.
void add_flags_in_file(ArchFlags& flags, const std::string& path) {
  if (is_member(flags.files, path)) return;  // they may name one another
  flags.files.push_back(path);
  const bool is_source = is_absolute(path) && !starts_with(normal_path(path), join_path(flags.build_folder, ""));
  const auto text = is_source ? read_text({}, path).or_absent() : std::nullopt;
  if (!text) return flags.unread_files.push_back(path);
  Strings lines = words(*text, "\n");
  erase_where(lines, [](const std::string& line) { return starts_with(trim(line), "#"); });
  add_flags(flags, shell_words(join(lines, "\n")), path);
}

}  // namespace

void add_flags(ArchFlags& flags, const Strings& words, const std::string& origin) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string_view rest = words[i];
    if (consume(rest, "--offload-arch=") || consume(rest, "--amdgpu-target=") || consume(rest, "--cuda-gpu-arch=")) {
      for (const std::string& arch : rocmprobe::words(rest, ",")) add_distinct(flags.archs, canonical_arch(arch));
      if (flags.is_for_hipcc) flags.archs = without_removed(flags.archs, flags.removed);
      add_distinct(flags.origins, origin);
    } else if (consume(rest, "--no-offload-arch=") || consume(rest, "--no-cuda-gpu-arch=")) {
      if (!flags.is_for_hipcc) flags.removed.clear();
      for (const std::string& arch : rocmprobe::words(rest, ",")) flags.removed.push_back(canonical_arch(arch));
      flags.archs = without_removed(flags.archs, flags.removed);
      add_distinct(flags.origins, origin);
    } else if (consume(rest, "@") || consume(rest, "--config=")) {
      add_flags_in_file(flags, std::string(rest));
    } else if (rest == "--config" && i + 1 < words.size()) {
      add_flags_in_file(flags, words[i + 1]);
    } else if (consume(rest, "-x")) {
      flags.language = rest.empty() && i + 1 < words.size() ? words[i + 1] : std::string(rest);
    } else if (consume(rest, "-I") || consume(rest, "-isystem")) {
      flags.include_folders.push_back(rest.empty() && i + 1 < words.size() ? words[i + 1] : std::string(rest));
    } else if (rest == "-include" || rest == "--hipstdpar" || contains(rest, "__global__")) {
      flags.may_bring_kernels = true;
    } else if (rest == "--offload-host-only" || rest == "--cuda-host-only") {
      flags.is_host_only = true;
    } else if (rest == "-fgpu-rdc" || rest == "-fno-gpu-rdc") {
      flags.is_relocatable = rest == "-fgpu-rdc";
    }
  }
}

Strings without_removed(Strings archs, const Strings& removed) {
  erase_where(archs, [&](const std::string& arch) { return is_member(removed, "all") || is_member(removed, arch); });
  return archs;
}

std::string new_options(std::string_view options, Strings& earlier) {
  const std::size_t count = earlier.size();
  for (const std::string& option : words(options, ";")) add_distinct(earlier, option);
  return join({earlier.begin() + static_cast<std::ptrdiff_t>(count), earlier.end()}, ";");
}

Strings option_words(std::string_view options) {
  Strings all;
  for (const std::string& option : words(options, ";")) {
    std::string_view rest = option;
    if (consume(rest, "SHELL:")) {
      append(all, shell_words(rest));
    } else {
      all.push_back(option);
    }
  }
  return all;
}

Strings narrowed_flags(const Strings& flags, const Strings& narrowed) {
  Strings kept;
  for (const std::string& flag : flags) {
    std::string_view arch = flag;
    if (narrowed.empty() || !consume(arch, "--offload-arch=") || is_member(narrowed, arch)) kept.push_back(flag);
  }
  return kept;
}

std::string canonical_arch(const std::string& written) {
  const auto id = read_target_id(written);
  return id ? to_string(*id) : written;
}

Strings offload_arch_flags(const Strings& archs) {
  Strings flags;
  for (const std::string& arch : archs) flags.push_back("--offload-arch=" + arch);
  return flags;
}

}  // namespace rocmprobe
