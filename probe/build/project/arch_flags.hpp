// What a compiler's flags say about GPU code.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct ArchFlags {
  Strings archs;         // canonical where they are target IDs, and else as written
  Strings origins;       // where the flags that name architectures came from
  std::string language;  // that of the last -x
  bool is_host_only = false;
  bool is_relocatable = false;     // -fgpu-rdc
  bool may_bring_kernels = false;  // whatever the source says, as -include may
  Strings include_folders;
  bool is_for_hipcc = false;  // which moves every --offload-arch to the front, so that no removal is undone
  Strings removed;
  std::string build_folder;  // the top one
  Strings files;             // of further flags, such as @file
  Strings unread_files;      // those of them that could not be read
};

// Takes in further words of one command line, in order.
void add_flags(ArchFlags& flags, const Strings& words, const std::string& origin);

// Those that hipcc would build, were it given these flags and then these architectures.
Strings without_removed(Strings archs, const Strings& removed);

// The words of a list of compile options, whose generator expressions are evaluated.
Strings option_words(std::string_view options);
// CMake passes each of a target's options only the first time. This leaves out those in `earlier`, and adds to that.
std::string new_options(std::string_view options, Strings& earlier);

// What a target gets of the flags of hip::device, where it is narrowed to some architectures.
Strings narrowed_flags(const Strings& flags, const Strings& narrowed);

std::string canonical_arch(const std::string& written);
Strings offload_arch_flags(const Strings& archs);

}  // namespace rocmprobe
