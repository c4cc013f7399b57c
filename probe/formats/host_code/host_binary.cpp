#include "formats/host_code/host_binary.hpp"

#include "formats/gpu_code/bundle.hpp"
#include "formats/gpu_code/code_object.hpp"
#include "formats/gpu_code/kpack.hpp"
#include "formats/gpu_code/offload_binary.hpp"
#include "formats/table.hpp"

namespace rocmprobe {
namespace {

// Each of the wrappers that once pointed at a bundle now holds that bundle's index in the archives. With no such
// wrapper, the section is only a marker, and the code is still here.
std::optional<KpackReference> find_kpack_reference(const ObjectFile& file, const ReadOptions& options) {
  const Section* section = find_section(file, SectionUse::kpack_reference);
  if (section == nullptr || section->bytes.size() == 0) return std::nullopt;
  KpackReference reference = read_kpack_reference(section->bytes, options);
  if (const Section* wrappers = find_section(file, SectionUse::wrappers)) {
    for_each_row(wrappers->bytes, hip_wrapper::bytes, [&reference](std::string_view row) {
      if (starts_with(row, "HIPK")) reference.indices.push_back(number_at(row, hip_wrapper::kpack_index));
    });
  }
  reference.shares_bundles = find_section(file, SectionUse::shared_handle) != nullptr;
  return reference.indices.empty() ? std::nullopt : std::optional(reference);
}

// Signatures and debug links are small, and of no format that we know.
bool is_payload(const Span& appended) {
  const Span data = appended.from(skip_zeros(appended, 0), "its end");
  return data.size() >= 65536 || (data.size() > 0 && format_of(data.peek(0, head_bytes)).role != Role::other);
}

Contents read_sections(const ObjectFile& file, const ReadOptions& options) {
  Contents contents;
  contents.is_host = true;
  contents.kpack_reference = find_kpack_reference(file, options);
  Bundle unlinked;
  for (const Section& section : file.sections) {
    Bundles found;
    if (section.use == SectionUse::bundles && !contents.kpack_reference) {
      contents.is_debug = section.kind == SectionKind::no_bits;
      found = read_bundles(section.bytes, section.address, options);
      if (found.empty() && !contents.is_debug) damaged("its " + section.name + " section is empty");
    } else if (section.use == SectionUse::offload_binaries) {
      found = read_offload_binaries(section.bytes, file.is_linked, options);
    } else if (section.use == SectionUse::bundle_entry) {
      const auto target = target_of_entry(section.name.substr(bundle_magic.size()));
      if (target) unlinked.objects.push_back(read_labelled_code(*target, section.bytes, options.kernels));
    }
    for (Bundle& bundle : found) contents.bundles.push_back(std::move(bundle));
  }
  if (!unlinked.objects.empty()) contents.bundles.push_back(unlinked);
  return contents;
}

}  // namespace

Contents read_host_binary(const ObjectFile& file, const ReadOptions& options,
                          const ReadRegistrations& read_registrations) {
  Contents contents = read_sections(file, options);
  contents.has_payload = is_payload(file.appended);

  // Wrappers without bundles: the code was taken out, or is in a section of another name.
  const Section* wrappers = find_section(file, SectionUse::wrappers);
  const bool needs_code =
      wrappers != nullptr && wrappers->bytes.size() > 0 && file.is_linked && !contents.kpack_reference;
  if (contents.bundles.empty() && (file.sections.empty() || needs_code)) {
    contents.bundles = search_for_bundles(file.bytes, options);
    if (contents.bundles.empty() && needs_code) damaged("it registers GPU code that it does not hold");
  }
  if (options.kernels && (!contents.bundles.empty() || contents.kpack_reference))
    contents.kernels = check_kernels(file, contents, read_registrations);
  // The hashes would otherwise take memory for every file of a folder at once.
  for (Bundle& bundle : contents.bundles) {
    for (CodeObject& object : bundle.objects) object.kernels.reset();
  }
  return contents;
}

}  // namespace rocmprobe
