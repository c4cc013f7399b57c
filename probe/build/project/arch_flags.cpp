#include "build/project/arch_flags.hpp"

#include <algorithm>

#include "core/target_id.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

void add_flags_in_file(ArchFlags& flags, const std::string& name) {
  const std::string path = is_absolute(name) || flags.folder.empty() ? name : join_path(flags.folder, name);
  if (is_member(flags.files, path)) return;  // they may name one another
  flags.files.push_back(path);
  const auto text = is_absolute(path) ? read_text({}, path).or_absent() : std::nullopt;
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
      add_distinct(flags.origins, origin);
    } else if (consume(rest, "--no-offload-arch=") || consume(rest, "--no-cuda-gpu-arch=")) {
      if (rest == "all") flags.archs.clear();
      for (const std::string& arch : rocmprobe::words(rest, ","))
        flags.archs.erase(std::remove(flags.archs.begin(), flags.archs.end(), canonical_arch(arch)), flags.archs.end());
      add_distinct(flags.origins, origin);
    } else if (consume(rest, "@") || consume(rest, "--config=")) {
      add_flags_in_file(flags, std::string(rest));
    } else if (rest == "--config" && i + 1 < words.size()) {
      add_flags_in_file(flags, words[i + 1]);
    } else if (consume(rest, "-x")) {
      flags.language = rest.empty() && i + 1 < words.size() ? words[i + 1] : std::string(rest);
    } else if (consume(rest, "-I") || consume(rest, "-isystem")) {
      flags.include_folders.push_back(rest.empty() && i + 1 < words.size() ? words[i + 1] : std::string(rest));
    } else if (rest == "-include" || rest == "--hipstdpar") {
      flags.includes_unasked = true;
    } else if (rest == "--offload-host-only" || rest == "--cuda-host-only") {
      flags.is_host_only = true;
    } else if (rest == "-fgpu-rdc" || rest == "-fno-gpu-rdc") {
      flags.is_relocatable = rest == "-fgpu-rdc";
    }
  }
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
