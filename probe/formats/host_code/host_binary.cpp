#include "formats/host_code/host_binary.hpp"

#include "formats/gpu_code/bitcode.hpp"
#include "formats/gpu_code/bundle.hpp"
#include "formats/gpu_code/code_object.hpp"
#include "formats/gpu_code/kpack.hpp"
#include "formats/gpu_code/offload_binary.hpp"
#include "formats/host_code/embedded_code.hpp"
#include "formats/host_code/registrations.hpp"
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

// The symbols that clang gives each source file, in its host code and its GPU code. None unless `ld -r` joined several.
Strings joined_sources(const ObjectFile& file) {
  Strings sources;
  if (file.is_linked || file.symbol_names.empty()) return sources;
  const Span& names = file.symbol_names[0];
  constexpr std::string_view prefix = "__hip_cuid_";
  for (auto at = find_bytes(names, prefix); at && sources.size() < limits::entries;
       at = find_bytes(names, prefix, *at + 1))
    sources.push_back(names.c_string(*at, "a symbol's name"));
  return sources.size() > 1 ? sources : Strings{};
}

// The modules of bitcode that `ld -r` has put one after another.
std::vector<Span> joined_modules(const Span& bytes) {
  const std::string start = std::string(bitcode_magic) + "\x35\x14";  // the block that names the compiler
  std::vector<Span> modules;
  for (std::uint64_t at = 0; at < bytes.size() && modules.size() < limits::entries; at += modules.back().size())
    modules.push_back(bytes.part(at, find_bytes(bytes, start, at + 1).value_or(bytes.size()) - at, "a module"));
  return modules;
}

// -fgpu-rdc with the old driver. `ld -r` joins the sections of one name, and each source file has a byte in the host's.
// Which of them lacks an architecture does not show, so here the last ones do.
Bundles read_bundle_entries(const ObjectFile& file, const ReadOptions& options) {
  const std::string host_entry = std::string(bundle_magic) + "host-";
  const Section* host = first_of(file.sections, [&](const Section& row) { return starts_with(row.name, host_entry); });
  const std::uint64_t sources = host != nullptr ? std::min<std::uint64_t>(host->bytes.size(), limits::entries) : 1;
  Bundles bundles;
  for (const Section& section : file.sections) {
    if (section.use != SectionUse::bundle_entry) continue;
    const auto target = target_of_entry(section.name.substr(bundle_magic.size()));
    if (!target) continue;
    const bool is_joined = sources > 1 && section.bytes.peek(0, bitcode_magic.size()) == bitcode_magic;
    const std::vector<Span> modules = is_joined ? joined_modules(section.bytes) : std::vector<Span>{section.bytes};
    bundles.resize(std::max<std::size_t>({bundles.size(), modules.size(), is_joined ? sources : 1}));
    for (std::size_t i = 0; i < modules.size(); ++i) {
      if (auto object = read_labelled_code(*target, modules[i], options))
        bundles[i].objects.push_back(std::move(*object));
    }
  }
  return bundles;
}

bool names_function(const ObjectFile& file, std::string_view name) {
  return any_of(file.symbol_names, [name](const Span& names) { return find_bytes(names, name).has_value(); });
}

// With -fgpu-rdc, the new driver's link step adds the GPU code, and a loop that registers every kind of entry.
bool has_dropped_its_code(const ObjectFile& file) {
  return file.is_linked && has_hip_entries(file) && names_function(file, "__hipPopCallConfiguration") &&
         !names_function(file, "__hipRegisterTexture");
}

Contents read_sections(const ObjectFile& file, ReadOptions options) {
  options.managed_variables =
      find_section(file, SectionUse::bundles) != nullptr && names_function(file, "__hipRegisterManagedVar");
  Contents contents;
  contents.is_host = true;
  contents.kpack_reference = find_kpack_reference(file, options);
  for (const Section& section : file.sections) {
    Bundles found;
    if (section.use == SectionUse::bundles && !contents.kpack_reference) {
      contents.is_debug = section.kind == SectionKind::no_bits;
      found = read_bundles(section.bytes, section.address, options);
      if (found.empty() && !contents.is_debug) damaged("its " + section.name + " section is empty");
    } else if (section.use == SectionUse::offload_binaries) {
      found = read_offload_binaries(section.bytes, file.is_linked, joined_sources(file), options);
    }
    for (Bundle& bundle : found) contents.bundles.push_back(std::move(bundle));
  }
  append(contents.bundles, read_bundle_entries(file, options));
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
  const bool is_searched_whole = contents.bundles.empty() && (file.sections.empty() || needs_code);
  if (is_searched_whole) {
    contents.bundles = search_for_bundles(file.bytes, options);
    if (contents.bundles.empty() && needs_code) damaged("it registers GPU code that it does not hold");
  }
  if (options.kernels && (!contents.bundles.empty() || contents.kpack_reference))
    contents.kernels = check_kernels(file, contents, read_registrations);
  // The hashes would otherwise take memory for every file of a folder at once.
  for (Bundle& bundle : contents.bundles) {
    for (CodeObject& object : bundle.objects) object.kernels.reset();
  }
  if (has_dropped_its_code(file)) contents.bundles.emplace_back().flaw = Flaw::dropped;
  if (!is_searched_whole) append(contents.bundles, read_embedded_code(file, options));
  return contents;
}

}  // namespace rocmprobe
