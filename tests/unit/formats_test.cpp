// Each reader, through the table of formats.
#include "../audit/in_memory.hpp"
#include "formats/gpu_code/code_object.hpp"
#include "formats/host_code/elf.hpp"
#include "formats/host_code/host_binary.hpp"
#include "sample_bytes.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

using namespace sample;

Contents contents_of(const std::string& bytes) {
  MemoryBytes store(bytes);
  const Format& format = format_of(bytes);
  if (format.read == nullptr) throw Unreadable{"has no reader", {}};
  UnpackBudget budget(0);
  return format.read(store.span(), {false, budget});
}

// The targets of each bundle, or why the file is unreadable.
std::string listing(const std::string& bytes) {
  try {
    Strings bundles;
    for (const Bundle& bundle : contents_of(bytes).bundles)
      bundles.push_back(join(to_strings(targets_in({bundle})), ","));
    return join(bundles, " | ");
  } catch (const Unreadable& unreadable) {
    return unreadable.problem.rendered();
  }
}

TEST(FormatTable, TheFirstBytesDecide) {
  const std::pair<std::string, std::string_view> cases[] = {{code_object(gfx950_flags), "elf"},
                                                            {ar({}), "ar"},
                                                            {ar({{"debian-binary", "2.0\n"}}), "deb"},
                                                            {zip({{"a", ""}}), "zip"},
                                                            {tar({{"MZ", ""}}), "tar"},
                                                            {std::string(256, 'x') + "mustard", "unknown"},
                                                            {"MZ is Mozambique" + std::string(99, ' '), "unknown"},
                                                            {"07070 is a number" + std::string(99, ' '), "unknown"},
                                                            {"BZh is text", "unknown"},
                                                            {std::string(257, 'x') + "usta", "unknown"},
                                                            {"ustar", "unknown"},
                                                            {"\177EL", "unknown"},
                                                            {"", "unknown"}};
  for (const auto& [bytes, name] : cases) EXPECT_EQ(format_of(bytes).name, name);
}

TEST(CodeObject, ItsHeaderStatesItsProcessorAndFeatures) {
  EXPECT_EQ(listing(code_object(gfx950_flags)), "gfx950");
  EXPECT_EQ(listing(code_object(0x73f)), "gfx90a:xnack+");
  EXPECT_EQ(listing(code_object(0xe4c)), "gfx942:sramecc+:xnack-");
  EXPECT_EQ(listing(code_object(0x1000054)), "gfx11-generic");
  const std::string version_3 = patched(code_object(0x12f), 8, 1, 1);
  EXPECT_EQ(listing(version_3), "gfx906:sramecc-:xnack+");
}

TEST(CodeObject, AProcessorOutsideTheTableIsNamedByItsNotes) {
  EXPECT_EQ(listing(elf(224, 0xfe,
                        {{".note",
                          "\xbb"
                          "amdgcn-amd-amdhsa--gfx1400\xa1",
                          7}})),
            "gfx1400");
  for (const std::string triple : {"amdgcn-amd-amdhsa-unknown-", "amdgpu14.00-amd-amdhsa-unknown-"})
    EXPECT_EQ(listing(elf(224, 0xfe, {{".note", "\xbb" + triple + "gfx1400:xnack+\xa1", 7}})), "gfx1400:xnack+");
  EXPECT_THAT(listing(code_object(0xfe)), HasSubstr("ELF number 0xfe"));
}

TEST(CodeObject, AnEntrysIdGivesItsTarget) {
  EXPECT_EQ(to_string(target_of_entry("hip-amdgcn-amd-amdhsa-gfx906").value()), "gfx906");
  EXPECT_EQ(to_string(target_of_entry("hipv4-amdgcn-amd-amdhsa--gfx9-4-generic:xnack+").value()),
            "gfx9-4-generic:xnack+");
  EXPECT_EQ(to_string(target_of_entry("hipv4-spirv64-amd-amdhsa--amdgcnspirv").value()), "amdgcnspirv");
  EXPECT_FALSE(target_of_entry("openmp-nvptx64-nvidia-cuda--sm_90"));
  EXPECT_THROW(target_of_entry("hipv4-amdgcn-amd-amdhsa--"), Unreadable);
}

TEST(Bundle, EachIsReadWhateverItsCompression) {
  const std::string plain = gfx942_and_gfx950_bundle();
  EXPECT_EQ(listing(plain), "gfx942,gfx950");
  for (const unsigned version : {1U, 2U, 3U}) {
    for (const bool with_zstd : {false, true}) {
      const std::string packed = compressed_bundle(plain, version, with_zstd);
      EXPECT_EQ(listing(packed + number(0, 5) + plain + packed), "gfx942,gfx950 | gfx942,gfx950 | gfx942,gfx950")
          << version;
      EXPECT_THAT(listing(packed.substr(0, packed.size() - 1)), HasSubstr("is damaged")) << version;
    }
  }
}

TEST(Bundle, AnEntryServesOnlyWhatBothItsLabelAndItsHeaderSay) {
  const auto served = [](const std::string& label, const std::string& code) {
    return listing(bundle({{"hipv4-amdgcn-amd-amdhsa--" + label, code}}));
  };
  EXPECT_EQ(served("gfx950", code_object_for("gfx950")), "gfx950");
  EXPECT_EQ(served("gfx950", code_object(0)), "");
  EXPECT_EQ(served("gfx950", code_object_for("gfx942")), "");
  EXPECT_EQ(served("gfx950", code_object(0xfe)), "");
  EXPECT_EQ(served("gfx1999", code_object(0xfe)), "gfx1999");
  EXPECT_EQ(served("gfx1999", code_object(0)), "");
  EXPECT_EQ(served("gfx950", code_object_for("gfx950:xnack+")), "gfx950:xnack+");
  EXPECT_EQ(served("gfx950:xnack-", code_object_for("gfx950:sramecc+")), "gfx950:sramecc+:xnack-");
  EXPECT_EQ(served("gfx950:xnack-", code_object_for("gfx950:xnack+")), "");
}

TEST(Bundle, WhatContradictsItsHeaderIsDamage) {
  const std::string id = "hipv4-amdgcn-amd-amdhsa--gfx950";
  const std::string good = bundle({{id, code_object(gfx950_flags)}});
  const std::string packed = compressed_bundle(good, 3, true);
  const std::pair<std::string, const char*> cases[] = {
      {bundle({{id, host_library({})}}), "holds no GPU code"},
      {bundle({{id, code_object(gfx950_flags).substr(0, 100)}}), "the entry for gfx950 runs past the end"},
      {good.substr(0, good.size() - 1), "runs past the end"},
      {good + "text", "something other than a bundle"},
      {patched(good, 24, 4097, 8), "the limit is 4,096"},
      {patched(good, 32, 8, 8), "overlap"},
      {patched(packed, 16, good.size() + 1, 8), "shorter than its header says"},
      {patched(packed, 8, packed.size() * 2, 8) + packed, "shorter than its header says"},
      {patched(packed, 8, 0, 8), "shorter than its header"},
      {patched(packed, 4, 4, 2), "of version 4"},
      {patched(packed, 6, 2, 2), "by method 2"}};
  for (const auto& [bytes, words] : cases) EXPECT_THAT(listing(bytes), HasSubstr(words));
}

TEST(OffloadBinary, ATargetThatComesAgainBeginsAnotherBundle) {
  const auto entry = [](const std::string& arch) {
    return offload_binary("amdgcn-amd-amdhsa", arch, bitcode("amdgcn"));
  };
  const std::string nvidia = offload_binary("nvptx64-nvidia-cuda", "sm_90", "ptx");
  EXPECT_EQ(listing(entry("gfx942") + nvidia + entry("gfx950") + entry("gfx942")), "gfx942,gfx950 | gfx942");
  EXPECT_THAT(listing(patched(entry("gfx942"), 4, 9, 4)), HasSubstr("of version 9"));
  EXPECT_THAT(listing(offload_binary("", "gfx942", "")), HasSubstr("names no triple"));
}

TEST(OffloadBinary, FromVersion2EachIsOneSourceFile) {
  const auto entry = [](const std::string& arch) { return Part{arch, bitcode("amdgpu")}; };
  for (const auto& [version, is_compressed] : {std::pair{2U, false}, {3U, false}, {3U, true}}) {
    const std::string both =
        offload_binaries(version, {entry("gfx942"), {"gfx90a", ""}, entry("gfx950")}, is_compressed);
    const std::string one = offload_binaries(version, {entry("gfx1100")}, is_compressed);
    EXPECT_EQ(listing(both + number(0, 3) + one), "gfx942,gfx950 | gfx1100") << version;
    // In a linked OpenMP program, each architecture has a binary of its own.
    EXPECT_EQ(listing(host_library({{".llvm.offloading", both + one}})), "gfx942,gfx950,gfx1100") << version;
    EXPECT_THAT(listing(both.substr(0, both.size() - 1)), HasSubstr("is damaged")) << version;
    EXPECT_THAT(listing(patched(both, 24, 0, 8)), HasSubstr("claims 0 entries")) << version;
  }
}

TEST(Aks2, EachKernelIsACodeObject) {
  const std::string pack = aks2({code_object(gfx950_flags), "", code_object(gfx942_flags)});
  EXPECT_EQ(listing(pack), "gfx942,gfx950");
  EXPECT_EQ(contents_of(pack).bundles.at(0).objects.at(0).size, code_object(gfx950_flags).size());
  EXPECT_THAT(listing(pack.substr(0, pack.size() - 1)), HasSubstr("cut short"));
  EXPECT_THAT(listing(aks2({host_library({})})), HasSubstr("is not GPU code"));
}

TEST(Bitcode, OnlyADeviceLibraryCanBeJudged) {
  const std::string device = bitcode("amdgcn-amd-amdhsa");
  EXPECT_EQ(listing(device), "");
  EXPECT_EQ(listing(bitcode("amdgpu9.42-amd-amdhsa")), "");
  EXPECT_EQ(listing("\xde\xc0\x17\x0b" + number(0, 4) + number(20, 4) + number(0, 8) + device), "");
  EXPECT_THAT(listing(bitcode("x86_64-pc-linux-gnu")), HasSubstr("LTO"));
  EXPECT_THAT(listing(device.substr(0, 16)), HasSubstr("is damaged"));
}

TEST(Elf, ItsSectionsHaveAKindAndAUse) {
  const std::string bytes = host_library({{".text", "code"}, {".hip_fatbin", "gpu"}, {".bss", "none", 8}});
  MemoryBytes store(bytes);
  const ObjectFile file = read_elf(store.span());
  EXPECT_TRUE(file.is_linked && file.is_x86_64);
  ASSERT_EQ(file.sections.size(), 5U);
  EXPECT_EQ(find_section(file, SectionUse::bundles)->bytes.peek(0, 9), "gpu");
  EXPECT_EQ(find_section(file, SectionKind::no_bits)->name, ".bss");
  EXPECT_EQ(find_section(file, ".bss")->bytes.size(), 0U);
  EXPECT_EQ(find_section(file, SectionUse::wrappers), nullptr);
}

TEST(HostBinary, ItsGpuCodeIsFoundInEachKindOfSection) {
  const std::string plain = gfx942_and_gfx950_bundle();
  const ElfSection wrappers{".hipFatBinSegment", number(0, 24)};
  EXPECT_EQ(listing(host_library({{".hip_fatbin", plain + plain}})), "gfx942,gfx950 | gfx942,gfx950");
  EXPECT_EQ(listing(host_library({{".llvm.offloading", offload_binary("amdgcn-amd-amdhsa", "gfx90a", bitcode(""))}})),
            "gfx90a");
  EXPECT_EQ(listing(host_library({{"__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa--gfx908", bitcode("")}})), "gfx908");
  EXPECT_EQ(listing(host_library({wrappers, {".renamed", plain}})), "gfx942,gfx950");
  EXPECT_EQ(listing(host_library({{".rodata", plain}})), "");
  EXPECT_THAT(listing(host_library({wrappers})), HasSubstr("registers GPU code that it does not hold"));
  EXPECT_THAT(listing(host_library({{".hip_fatbin", number(0, 8)}})), HasSubstr("section is empty"));
  EXPECT_TRUE(contents_of(host_library({{".hip_fatbin", "", 8}})).is_debug);
}

TEST(HostBinary, ARegisteredKernelIsComparedWithEachArchitecture) {
  const std::string bytes =
      host_library({{".hip_fatbin", bundle({{"hipv4-amdgcn-amd-amdhsa--gfx942", code_object(gfx942_flags, {"a", "b"})},
                                            {"hipv4-amdgcn-amd-amdhsa--gfx950", code_object(gfx950_flags, {"a"})}})}});
  MemoryBytes store(bytes);
  const ObjectFile file = read_elf(store.span());
  UnpackBudget budget(0);
  const KernelCheck check = read_host_binary(file, {true, budget}, [](const ObjectFile&) {
                              return Registrations{{{"a", {}}, {"b", {}}}, 0};
                            }).kernels;
  EXPECT_EQ(check.checked, 2U);
  EXPECT_FALSE(check.problem);
  ASSERT_EQ(check.missing.size(), 1U);
  EXPECT_EQ(check.missing[0].name + " " + join(to_strings(check.missing[0].targets), ","), "b gfx950");
  EXPECT_THAT(read_host_binary(file, {true, budget}, [](const ObjectFile&) { return Registrations{}; })
                  .kernels.problem.value()
                  .rendered(),
              HasSubstr("no registration was found"));
}

ElfSection array_of(const std::string& bytes) { return {".rodata", "text" + bytes + "more", 1, 0, 2}; }

std::string bundle_for(const std::string& archs) {
  Parts entries;
  for (const std::string& arch : words(archs))
    entries.push_back({"hipv4-amdgcn-amd-amdhsa--" + arch, code_object_for(arch)});
  return bundle(entries);
}

TEST(EmbeddedCode, AlternativesMakeOneBundle) {
  const std::pair<std::string, const char*> cases[] = {
      {code_object_for("gfx942"), "gfx942"},
      {std::string(32750, 'x') + code_object_for("gfx942") + code_object_for("gfx950"), "gfx942,gfx950"},
      {compressed_bundle(bundle_for("gfx942"), 3, true) + bundle_for("gfx950"), "gfx942,gfx950"},
      {bundle_for("gfx942 gfx950") + bundle_for("gfx1100 gfx1201"), "gfx942,gfx950,gfx1100,gfx1201"},
      {bundle_for("gfx942 gfx950") + bundle_for("gfx90a gfx942"), "gfx942,gfx950 | gfx90a,gfx942"},
      {code_object_for("gfx942") + bundle_for("gfx942 gfx950"), "gfx942,gfx950 | gfx942"},
      {patched(code_object_for("gfx942"), 7, 0x41, 1), ""},  // a graphics shader
      {host_library({}) + "__CLANG_OFFLOAD_BUNDLE__ CCOB" + std::string(99, ' '), ""}};
  for (const auto& [bytes, bundles] : cases) EXPECT_EQ(listing(host_library({array_of(bytes)})), bundles);
  EXPECT_EQ(
      listing(host_library({{".hip_fatbin", bundle_for("gfx942 gfx950"), 1, 0, 2}, array_of(bundle_for("gfx942"))})),
      "gfx942,gfx950 | gfx942");
}

TEST(EmbeddedCode, WhatAFileImportsSaysWhereItCounts) {
  const auto library = [](const std::string& data, const std::string& function, unsigned defined_in) {
    const std::string symbols = number(0, 24) + number(1, 6) + number(defined_in, 2) + number(0, 16);
    return host_library({{".dynsym", symbols, 11, 2}, {".dynstr", '\0' + function + '\0', 3}, array_of(data)});
  };
  const std::string code = code_object_for("gfx942");
  const std::string large = std::string(5U << 20U, 'x') + code;
  EXPECT_EQ(listing(library(large, "hipModuleLoadDataEx", 0)), "gfx942");
  EXPECT_EQ(listing(library(large, "dlsym", 0)), "gfx942");
  EXPECT_EQ(listing(library(code, "hsa_code_object_reader_create_from_memory", 3)), "");
  EXPECT_THAT(listing(library(code.substr(0, 80), "hipModuleLoadData", 0)), HasSubstr("in its data that is damaged"));
  EXPECT_EQ(listing(library(code.substr(0, 80), "malloc", 0)), "");
}

TEST(JoinedObjects, EachSourceFileIsStillABundle) {
  const std::string module = "BC\xc0\xde\x35\x14 and so on";
  const std::string entry = "__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa--";
  const ElfSection two_hosts{"__CLANG_OFFLOAD_BUNDLE__host-x86_64-pc-linux-gnu-", number(0, 2)};
  EXPECT_EQ(listing(host_library({{entry + "gfx942", module + module}, two_hosts, {entry + "gfx950", module}})),
            "gfx942,gfx950 | gfx942");
  const auto joined = [&module](const char* second) {
    const std::string code = offload_binary("amdgcn-amd-amdhsa", "gfx942", module + "__hip_cuid_a1") +
                             offload_binary("amdgcn-amd-amdhsa", "gfx950", module + "__hip_cuid_" + second);
    const std::string names = std::string("__hip_cuid_a1") + '\0' + "__hip_cuid_b2" + '\0';
    return listing(patched(host_library({{".llvm.offloading", code}, {".strtab", names, 3}}), 16, 1, 2));
  };
  EXPECT_EQ(joined("a1"), "gfx942,gfx950");
  EXPECT_EQ(joined("b2"), "gfx942 | gfx950");
}

TEST(Kpack, EachBlobMustBeThereAndBeWhatTheTableSays) {
  const std::string code = code_object_for("gfx950");
  for (const bool with_zstd : {false, true}) {
    EXPECT_EQ(contents_of(kpack_with_blobs("gfx950", {code, code}, with_zstd)).kpack_archive.value().entries.size(),
              2U);
    EXPECT_THAT(listing(kpack_with_blobs("gfx950", {code}, with_zstd, 1)), HasSubstr("a blob that it lacks"));
    EXPECT_THAT(listing(kpack_with_blobs("gfx950", {code, code.substr(0, 99)}, with_zstd)),
                HasSubstr("runs past the end"));
    EXPECT_THAT(listing(kpack_with_blobs("gfx950", {number(0, 99)}, with_zstd)), HasSubstr("holds no GPU code"));
    EXPECT_TRUE(
        contents_of(kpack_with_blobs("gfx942", {code}, with_zstd)).kpack_archive.value().entries.at("lib#0").empty());
  }
}

TEST(Kpack, AnArchiveListsItsEntriesAndALibraryItsIndices) {
  const std::string bytes = kpack_archive("gfx950", {"lib#0", "lib#1"});
  const KpackArchive archive = contents_of(bytes).kpack_archive.value();
  EXPECT_EQ(to_strings(archive.archs), Strings{"gfx950"});
  EXPECT_EQ(to_string(archive.entries.at("lib#1").at(0).id), "gfx950");
  EXPECT_THAT(listing(bytes.substr(0, bytes.size() - 1)), HasSubstr("does not parse"));
  EXPECT_THAT(listing(patched(bytes, 4, 2, 4)), HasSubstr("of version 2"));

  const KpackReference reference = contents_of(kpack_library("k.kpack")).kpack_reference.value();
  EXPECT_EQ(reference.kernel_name + " " + join(reference.search_paths, ","), "lib k.kpack");
  EXPECT_EQ(reference.indices, std::vector<std::uint64_t>{0});
}

}  // namespace
}  // namespace rocmprobe
