// Every container through the one interface, and the tree and the verdict that come of them.
#include <filesystem>

#include "../audit/in_memory.hpp"
#include "artifacts/folder.hpp"
#include "host/cleanup.hpp"
#include "sample_bytes.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

using namespace sample;

// "name=bytes" for a file, "name(kind)" for any other member, and "!problem" where there is one.
Strings members_of(Container& container) {
  static constexpr const char* kinds[] = {"file", "folder", "link", "hard link", "broken link", "special"};
  Strings members;
  while (const auto member = container.next()) {
    std::string& text = members.emplace_back(member->name);
    try {
      if (member->problem) throw Unreadable(*member->problem);
      if (member->kind != MemberKind::file) {
        text += std::string("(") + kinds[static_cast<int>(member->kind)] + ")";
        continue;
      }
      text += "=" + container.open().whole().peek(0, 99);
    } catch (const Unreadable& unreadable) {
      text += "!" + unreadable.problem.rendered();
    }
  }
  return members;
}

Strings members_of(const std::string& bytes) {
  MemoryBytes store(bytes);
  Input input(store.span());
  UnpackBudget budget(0);
  return members_of(*format_of(bytes).open(input, {false, budget}));
}

// Each binary's name, targets and first problem.
Strings binaries_of(const Inventory& inventory) {
  Strings binaries;
  for (const Binary& binary : inventory.binaries) {
    binaries.push_back(binary.name + " " + join(to_strings(targets_in(binary.contents.bundles)), ",") +
                       (binary.problems.empty() ? "" : "!" + binary.problems[0].problem.rendered()));
  }
  return binaries;
}

Strings binaries_of(const std::string& bytes, const std::string& name = "sample") {
  return binaries_of(scan_memory(bytes, false, name));
}

using testing::ElementsAre;

TEST(Ar, ReadsGnuAndBsdNames) {
  EXPECT_EQ(members_of(ar({{"//", "a-long-name.o/\nanother.o/\n"},
                           {"odd.o/", "abc"},
                           {"/15", "de"},
                           {"#1/6", std::string("bsd.o\0f", 7)}})),
            (Strings{"odd.o=abc", "another.o=de", "bsd.o=f"}));
}

TEST(Ar, ACutBetweenMembersShowsInItsIndex) {
  const std::string whole = ar({{"/", number(0x01000000, 4) + number(0x4c000000, 4)}, {"a.o/", "ab"}});
  EXPECT_EQ(members_of(whole), Strings{"a.o=ab"});
  EXPECT_THROW(members_of(whole.substr(0, 0x4c)), Unreadable);
}

TEST(Ar, OnlyTheFirstIndexOfAWindowsLibraryIsBigEndian) {
  EXPECT_EQ(members_of(ar({{"/", number(0, 4)},
                           {"/", number(1, 4) + number(8, 4)},
                           {"//", std::string("long.obj\0b", 10)},
                           {"/0", "ab"}})),
            Strings{"long.obj=ab"});
}

TEST(Zip, ItsMembersHaveAKindAndAChecksum) {
  for (const unsigned method : {0U, 8U})
    EXPECT_EQ(members_of(zip({{"p/", ""}, {"p/a", "one"}}, method)), (Strings{"p(folder)", "p/a=one"}));
  std::string changed = zip({{"a", "one"}, {"b", "two"}});
  changed[changed.find("one")] = 'O';
  EXPECT_THAT(members_of(changed), ElementsAre(HasSubstr("CRC"), "b=two"));
  EXPECT_THAT(members_of(zip({{"a", "one"}}, 9)).at(0), HasSubstr("that rocmprobe cannot read"));
  EXPECT_THROW(members_of(changed.substr(0, changed.size() - 22)), Unreadable);
}

TEST(Zip, CutAfterAStoredZipItDoesNotPassForThatOne) {
  const std::string whole = zip({{"inner.zip", zip({{"a", "one"}})}, {"b", "two"}});
  EXPECT_THROW(members_of(whole.substr(0, whole.rfind("PK\3\4"))), Unreadable);
}

TEST(Tar, ACutBetweenMembersIsSeen) {
  const std::string whole = tar({{"./a", "one"}, {"b -> a", ""}, {"c => a", ""}, {"d/", ""}});
  EXPECT_EQ(members_of(whole), (Strings{"a=one", "b(link)", "c(hard link)", "d(folder)"}));
  EXPECT_THROW(members_of(whole.substr(0, 1024)), Unreadable);
  EXPECT_EQ(members_of(whole + tar({{"e", "two"}})).back(), "e=two");
}

TEST(Folder, EachFolderComesOnce) {
  namespace fs = std::filesystem;
  const TempFolder temp;
  const fs::path root = fs::canonical(temp.path()) / "root";
  fs::create_directories(root / "sub");
  fs::create_directories(root / "../outside");
  fs::create_symlink(temp.write("root/sub/a", "one"), root / "to-inside");
  static_cast<void>(temp.write("outside/b", "two"));
  fs::create_symlink("../outside", root / "to-outside");
  fs::create_symlink("../outside", root / "to-outside-again");
  fs::create_symlink("absent", root / "broken");
  std::vector<std::pair<std::string, MemberKind>> found;
  for (const FolderMember& entry : list_below({}, root)) found.emplace_back(entry.member.name, entry.member.kind);
  EXPECT_EQ(found, (decltype(found){{"broken", MemberKind::broken_link},
                                    {"sub", MemberKind::folder},
                                    {"sub/a", MemberKind::file},
                                    {"to-inside", MemberKind::link},
                                    {"to-outside", MemberKind::folder},
                                    {"to-outside/b", MemberKind::file},
                                    {"to-outside-again", MemberKind::link}}));
}

TEST(Tree, AStaticLibraryIsOneBinaryAndAWheelIsMany) {
  const std::string gfx950 = library_for("gfx950");
  const Inventory inventory = scan_memory(zip({{"k.a", ar({{"a.o/", library_for("gfx942")}, {"b.o/", gfx950}})},
                                               {"k.so", gfx950},
                                               {"README", "Nothing here."}}),
                                          false);
  EXPECT_EQ(binaries_of(inventory), (Strings{"sample!k.a gfx942,gfx950", "sample!k.so gfx950"}));
  EXPECT_EQ(inventory.files_seen, 3U);
  EXPECT_EQ(inventory.binaries.at(0).contents.bundles.at(1).member, "b.o");
}

TEST(Tree, NothingCountsOfAMemberThatFailsItsChecksum) {
  for (const std::string& inner : {zip({{"k.so", library_for("gfx950")}}), tar({{"k.so", library_for("gfx950")}})}) {
    std::string bytes = zip({{"inner", inner}});
    bytes[14] ^= 1;
    bytes[bytes.rfind("PK\1\2") + 16] ^= 1;
    EXPECT_THAT(binaries_of(bytes), ElementsAre(testing::StartsWith("sample!inner !is damaged")));
  }
}

TEST(Tree, AnUnreadableMemberDoesNotHideOneWithALongerName) {
  std::string bytes = zip({{"k.so.1", library_for("gfx942")}, {"k.so", "locked"}});
  bytes[bytes.rfind("PK\1\2") + 8] = 1;  // encrypted
  bytes[bytes.rfind("PK\3\4") + 6] = 1;
  EXPECT_THAT(binaries_of(bytes), ElementsAre("sample!k.so.1 gfx942", HasSubstr("is encrypted")));
}

TEST(Tree, OfTwoTarMembersWithOneNameTheLaterCounts) {
  EXPECT_EQ(
      binaries_of(tar({{"k.so", library_for("gfx950")}, {"old.so => k.so", ""}, {"k.so", library_for("gfx942")}})),
      (Strings{"sample!k.so gfx942", "sample!old.so gfx950"}));
}

TEST(Tree, LinksInAnArchiveLeadToItsOwnFiles) {
  const Inventory inventory = scan_memory(tar({{"usr/lib/k.so.1", library_for("gfx950")},
                                               {"lib -> usr/lib", ""},
                                               {"opt/a.so -> /lib/k.so.1", ""},
                                               {"opt/b.so -> ../lib/./k.so.1", ""},
                                               {"opt/c.so => usr/lib/k.so.1", ""},
                                               {"loop.so -> loop.so", ""},
                                               {"gone.so -> k.so.1", ""},
                                               {"lost.so => absent", ""},
                                               {"README -> absent", ""}}),
                                          false);
  ASSERT_EQ(inventory.binaries.size(), 1U);
  EXPECT_THAT(inventory.binaries[0].paths,
              testing::UnorderedElementsAre("usr/lib/k.so.1", "opt/a.so", "opt/b.so", "opt/c.so"));
  EXPECT_EQ(inventory.broken_links, (Strings{"sample!README", "sample!gone.so", "sample!loop.so", "sample!lost.so"}));
}

TEST(Tree, AFileIsJudgedIfAnyOfItsHardLinksIsNotIgnored) {
  const std::string bytes =
      tar({{"cache/k.so", library_for("gfx942")}, {"env/k.so => cache/k.so", ""}, {"link.so -> cache/k.so", ""}});
  MemoryBytes store(bytes);
  const auto kept = [&store](const Strings& globs) {
    return binaries_of(take_inventory({read_root("t", store.span(), {false, globs})}, globs));
  };
  EXPECT_EQ(kept({"cache"}), Strings{"t!env/k.so gfx942"});
  EXPECT_EQ(kept({"k.so"}), Strings{});
}

TEST(Tree, WhatMayHoldGpuCodeAndIsNotReadIsNamed) {
  const std::string filler(600, 'x');
  const std::pair<Part, const char*> cases[] = {
      {{"data", "7z\xbc\xaf\x27\x1c" + filler}, "7-Zip"},
      {{"doc/k.tar.lz4", "\x04\x22\x4d\x18" + filler}, "lz4"},
      {{"k.tar.br", filler}, "named as an archive"},
      {{"k.whl", "<html>Not Found</html>"}, "failed download"},
      {{"K.DLL", "version https://git-lfs.github.com/spec/v1\n"}, "Git LFS"},
      {{"k.tar.gz", "\xef\xbb\xbfversion https://git-lfs.github.com/spec/v1\r\n"}, "Git LFS"},
      {{"k.so", "\n<!DOCTYPE html>" + filler}, "failed download"},
      {{"k.hsaco", filler}, "does not begin"},
      {{"k.dll", "MZ" + number(0, 30)}, "only 32 bytes"},
      {{"install.sh", "#!/bin/sh\n" + filler + zstd_frame(tar({}))}, "installer"},
      {{"app", host_library({}) + zstd_frame(filler)}, "installer"},
      {{"k.so.zst", zstd_frame("")}, "only 0 bytes"},
      {{"k.deb", ar({{"debian-binary", "2.0\n"}})}, "no data.tar"},
      {{"k.deb", ar({{"debian-binary", "2.0\n"}, {"data.tar.foo", filler}})}, "named as an archive"}};
  for (const auto& [file, words] : cases) {
    EXPECT_THAT(binaries_of(file.bytes, file.name), ElementsAre(HasSubstr(words)));
    EXPECT_THAT(binaries_of(zstd_frame(tar({file}))), ElementsAre(HasSubstr(words)));
  }
}

TEST(Tree, WhatHoldsNoGpuCodeDrawsNoRemark) {
  EXPECT_EQ(binaries_of(tar({{"doc/changelog.zst", zstd_frame("news")},
                             {"doc/NEWS.lz4", "\x04\x22\x4d\x18 and so on"},
                             {"libc.so", "GROUP ( libc.so.6 )"},
                             {"._k.whl", number(0x07160500, 4) + number(0, 200)},
                             {".wh.k.so", ""},
                             {"empty.zip", zip({})},
                             {"run.sh", "#!/bin/sh\n"},
                             {"k.ko", host_library({}) + "signature"},
                             {"manifest.json", R"({"name": "a web page"})"}})),
            Strings{});
}

TEST(Tree, AZipFileIsFoundAfterAScriptOrAProgram) {
  for (const std::string& before : {std::string("#!/usr/bin/env python3\n"), host_library({})})
    EXPECT_EQ(binaries_of(zstd_frame(before + zip({{"k.so", library_for("gfx942")}}))), Strings{"sample!k.so gfx942"});
}

TEST(Tree, CompressionCannotNestWithoutEnd) {
  std::string bytes = library_for("gfx942");
  for (int level = 0; level < 11; ++level) bytes = zstd_frame(bytes);
  EXPECT_EQ(binaries_of(bytes), Strings{"sample gfx942"});
  EXPECT_THAT(binaries_of(zstd_frame(bytes)), ElementsAre(HasSubstr("limit of 12")));
}

TEST(Image, EachLayerChangesTheTreeBelowIt) {
  const std::string old = library_for("gfx906");
  const std::string fresh = library_for("gfx950");
  const Parts base{{"a/replaced.so", old}, {"a/removed.so", old},
                   {"a/stubbed.so", old},  {"a/kept.so", old},
                   {"b/k.so", old},        {"b2/k.so", old},
                   {"c/k.so", old},        {"d/k.so", old},
                   {"cache/k.so", old},    {"env/k.so => cache/k.so", ""}};
  const Parts top{{"a/replaced.so", fresh},
                  {"a/.wh.removed.so", ""},
                  {"a/stubbed.so", host_library({})},
                  {".wh.b", ""},
                  {"c/-new.so", fresh},
                  {"c/.wh..wh..opq", ""},
                  {"d -> a", ""},
                  {".wh.cache", ""},
                  {"link.so -> a/kept.so", ""}};
  const Inventory inventory = scan_memory(docker_image({base, {}, top}), false, "i");
  EXPECT_EQ(binaries_of(inventory), (Strings{"i!a/kept.so gfx906", "i!a/replaced.so gfx950", "i!b2/k.so gfx906",
                                             "i!c/-new.so gfx950", "i!env/k.so gfx906"}));
  EXPECT_EQ(inventory.broken_links, Strings{});
}

TEST(Image, WithALayerLostNothingCanBeTold) {
  const Part good{"a/layer.tar", tar({{"k.so", library_for("gfx906")}})};
  const Part manifest{"manifest.json", R"([{"Layers": ["a/layer.tar", "b"]}])"};
  EXPECT_THAT(binaries_of(tar({good, manifest})), ElementsAre(HasSubstr("a layer, b, that is not there")));
  EXPECT_THAT(binaries_of(tar({good, {"b", "encrypted"}, manifest})), ElementsAre(HasSubstr("is not a tar file")));
  EXPECT_THAT(binaries_of(tar({good, {"b", good.bytes.substr(0, 600)}, manifest})),
              ElementsAre(HasSubstr("cut short")));
  EXPECT_THAT(binaries_of(tar({{"manifest.json", R"([{"Layers": [1]}])"}})), ElementsAre(HasSubstr("lacks a field")));
  EXPECT_THAT(binaries_of(tar({{"oci-layout", "{}"}})), ElementsAre(HasSubstr("leads to no manifest")));
}

TEST(Image, EachOfSeveralIsATreeOfItsOwn) {
  EXPECT_EQ(
      binaries_of(tar({{"a", tar({{"k.so", library_for("gfx906")}})},
                       {"b", tar({{"k.so", library_for("gfx950")}})},
                       {"c -> a", ""},
                       {"manifest.json",
                        R"([{"RepoTags": ["k:1"], "Layers": ["c"]}, {"RepoTags": null, "Layers": ["a", "b"]}])"}})),
      (Strings{"sample![k:1]!k.so gfx906", "sample![2]!k.so gfx950"}));
}

TEST(Tree, AKpackLibraryFindsItsArchivesInAFolderWhoseNameLooksLikeAGlob) {
  const TempFolder temp;
  std::filesystem::create_directory(temp.path() + "/a1");
  static_cast<void>(temp.write("a1/k_gfx942.kpack", kpack_archive("gfx942", {"lib#0"})));
  for (const std::string folder : {"a[1]*", "@GFXARCH@"}) {
    std::filesystem::create_directory(temp.path() + "/" + folder);
    const std::string library = temp.write(folder + "/k.so", kpack_library("k_@GFXARCH@.kpack"));
    static_cast<void>(temp.write(folder + "/k_gfx950.kpack", kpack_archive("gfx950", {"lib#0"})));
    EXPECT_THAT(binaries_of(take_inventory(read_tree({library}, {}), {})),
                ElementsAre(library + " gfx950", HasSubstr("k_gfx950.kpack")));
  }
}

}  // namespace
}  // namespace rocmprobe
