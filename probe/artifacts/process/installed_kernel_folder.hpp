// The kernel folder that an installed library uses. Its files are read only when a verdict asks for them.
#pragma once

#include "artifacts/kernel_folder.hpp"
#include "artifacts/process/process.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

// The one in which a library of the process looks, whether or not that exists.
KernelFolder kernel_folder_of(const Machine& machine, const LibraryRow& library, const Process& process,
                              const LoadedFile& loaded);

// With no owner, the folder's name and files tell which it has.
KernelFolder list_kernel_folder(const Machine& machine, const std::string& path, const LibraryRow* owner);

}  // namespace rocmprobe
