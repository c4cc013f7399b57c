// Why the dynamic loader would refuse a process.
#pragma once

#include <set>

#include "artifacts/process/process.hpp"
#include "formats/host_code/dynamic_symbols.hpp"

namespace rocmprobe {

struct LoadFailure {
  enum Kind {
    library,
    version,
    symbol,
    symbol_when_called,  // the process loads, and ends only if it calls that function
    executable_stack,
    not_for_dlopen,
    interpreter,
    interpreter_in_sysroot,  // which may be only a part of a system
    unreadable               // so it cannot be told
  };
  Kind kind = library;
  std::size_t file = 0;  // that needs it, in the process
  Dependency need{};     // for symbols, the library that their version names, if they have one
  std::vector<SymbolReference> symbols{};
  Unreadable problem{};
};
using LoadFailures = std::vector<LoadFailure>;

inline bool stops_loading(const LoadFailure& failure) {
  return failure.kind != LoadFailure::symbol_when_called && failure.kind != LoadFailure::interpreter_in_sysroot &&
         failure.kind != LoadFailure::unreadable;
}
// And not about the file that has the need.
inline bool is_about_a_need(const LoadFailure& failure) {
  return failure.kind == LoadFailure::library || failure.kind == LoadFailure::version ||
         failure.kind == LoadFailure::interpreter || failure.kind == LoadFailure::interpreter_in_sysroot;
}
// GPU code that does not link HIP is a plugin of a program that does, so its symbols cannot be checked.
bool lacks_its_program(const Process& process);

// It reads each file's symbols once, and remembers where they were found.
class LoadCheck {
 public:
  // A library that one of the globs matches need not be found.
  LoadCheck(InstalledFiles& files, Strings ignored) : files_(files), ignored_(std::move(ignored)) {}

  // Those of the starting point's own files, and of the program's start.
  LoadFailures failures_of(const Process& process);
  // Whether that file has what the failure lacks, if that is a version or a symbol.
  bool would_mend(const InstalledFilePtr& file, const Process& process, const LoadFailure& failure);

 private:
  struct FileSymbols {
    DynamicSymbols table{};
    std::optional<Unreadable> problem{};
    // From its last search.
    std::optional<std::set<FileSymbols*>> providers{};
    std::vector<const SymbolReference*> undefined{};
  };
  FileSymbols& symbols_of(const InstalledFilePtr& file);
  static const std::vector<const SymbolReference*>& undefined_in(FileSymbols& user,
                                                                 const std::vector<FileSymbols*>& scope);
  std::vector<const SymbolReference*> fatal_lookups(const Process& process, const LoadedFile& user,
                                                    const std::vector<FileSymbols*>& scope);
  void add_symbol_failures(const Process& process, const LoadStep& step, const std::vector<std::size_t>& scope,
                           LoadFailures& failures);
  void add_link_failures(const Process& process, std::size_t number, LoadFailures& failures) const;

  InstalledFiles& files_;
  Strings ignored_;
  std::map<FileIdentity, FileSymbols> symbols_;
};

}  // namespace rocmprobe
