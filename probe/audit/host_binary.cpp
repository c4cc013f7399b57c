#include "audit/host_binary.hpp"

#include "audit/bundle.hpp"
#include "audit/code_object.hpp"
#include "audit/format.hpp"
#include "audit/kernels.hpp"
#include "audit/offload_binary.hpp"

namespace rocmprobe {
namespace {

// Each of the wrappers that once pointed at a bundle now holds that bundle's index in the archives.
KpackReference read_kpack_stubs(const Elf& elf, const Section& section, const Readers& readers) {
  if (readers.read_kpack_reference == nullptr) {
    throw Unreadable{"keeps its GPU code in kpack archives, which only the rocmprobe command reads",
                     "run `rocmprobe audit` on it"};
  }
  KpackReference reference = readers.read_kpack_reference(section.bytes);
  if (const Section* wrappers = find_section(elf, ".hipFatBinSegment")) {
    for_each_row(wrappers->bytes, 24, [&reference](std::string_view row) {
      if (starts_with(row, "HIPK")) reference.indices.push_back(number_at(row, 16, 8));
    });
  }
  return reference;
}

void read_sections(const Elf& elf, const ScanOptions& options, AuditedFile& file) {
  Bundle unlinked;  // -fgpu-rdc with the old driver: a section for each entry
  for (const Section& section : elf.sections) {
    std::string_view name = section.name;
    if (name == ".hip_fatbin" && !file.kpack_reference) {
      file.is_debug = section.type == SectionType::no_bits;
      const std::vector<Bundle> bundles = read_bundles(section.bytes, section.address, options);
      if (bundles.empty() && !file.is_debug) damaged("its .hip_fatbin section is empty");
      file.bundles.insert(file.bundles.end(), bundles.begin(), bundles.end());
    } else if (name == ".llvm.offloading") {
      for (Bundle& bundle : read_offload_binaries(section.bytes, options)) file.bundles.push_back(std::move(bundle));
    } else if (consume(name, bundle_magic)) {
      const auto target = target_of_entry(name);
      if (target) unlinked.objects.push_back(read_labelled_code(*target, section.bytes, options.kernels));
    }
  }
  if (!unlinked.objects.empty()) file.bundles.push_back(unlinked);
}

}  // namespace

void read_host_binary(const Span& bytes, const ScanOptions& options, AuditedFile& file) {
  const Elf elf = read_elf(bytes);
  file.is_host = true;
  if (const Section* section = find_section(elf, ".rocm_kpack_ref"); section != nullptr && section->bytes.size() > 0) {
    // With no wrapper turned to it, the section is only a marker, and the code is still here.
    KpackReference reference = read_kpack_stubs(elf, *section, options.readers);
    if (!reference.indices.empty()) file.kpack_reference = std::move(reference);
  }
  read_sections(elf, options, file);

  // Wrappers without a .hip_fatbin: the code was taken out, or is in a section of another name.
  const Section* wrappers = find_section(elf, ".hipFatBinSegment");
  const bool lacks_its_code =
      wrappers != nullptr && wrappers->bytes.size() > 0 && !elf.is_object && !file.kpack_reference;
  if (file.bundles.empty() && (elf.sections.empty() || lacks_its_code)) {
    file.bundles = search_for_bundles(bytes, options);
    if (file.bundles.empty() && lacks_its_code) damaged("it registers GPU code that it does not hold");
  }
  if (options.kernels && (!file.bundles.empty() || file.kpack_reference)) check_kernels(elf, file);
}

}  // namespace rocmprobe
