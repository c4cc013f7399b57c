// Every container through the one interface, and the tree and the verdict that come of them.
#include <filesystem>

#include "../audit/in_memory.hpp"
#include "audit/audit.hpp"
#include "host/cleanup.hpp"
#include "sample_bytes.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

using namespace sample;

// "name=bytes" for a file, "name(kind)" for any other member, and "!problem" where there is one.
Strings members_of(Container& container) {
  static constexpr const char* kinds[] = {"file", "folder", "link", "broken link", "special"};
  Strings members;
  while (const auto member = container.next()) {
    std::string& text = members.emplace_back(member->name);
    try {
      if (member->problem) throw Unreadable(*member->problem);
      if (member->kind != MemberKind::file) {
        text += std::string("(") + kinds[static_cast<int>(member->kind)] + ")";
        continue;
      }
      text += "=" + container.open().peek(0, 99);
      container.verify();
    } catch (const Unreadable& unreadable) {
      text += "!" + unreadable.problem;
    }
  }
  return members;
}

Strings members_of(const std::string& bytes) {
  MemoryBytes store(bytes);
  return members_of(*format_of(bytes).open(store.span()));
}

std::string library_for(const std::string& arch, unsigned flags) {
  return host_library({{".hip_fatbin", bundle({{"hipv4-amdgcn-amd-amdhsa--" + arch, code_object(flags)}})}});
}

// Each binary's name, targets and first problem.
Strings binaries_of(const Tree& tree) {
  Strings binaries;
  for (const Binary& binary : take_inventory(tree).binaries) {
    binaries.push_back(binary.name + " " + join(targets_in(binary.contents.bundles), ",") +
                       (binary.problems.empty() ? "" : "!" + binary.problems[0].problem));
  }
  return binaries;
}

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

TEST(Zip, ItsMembersHaveAKindAndAChecksum) {
  for (const unsigned method : {0U, 8U})
    EXPECT_EQ(members_of(zip({{"p/", ""}, {"p/a", "one"}}, method)), (Strings{"p/(folder)", "p/a=one"}));
  std::string changed = zip({{"a", "one"}, {"b", "two"}});
  changed[changed.find("one")] = 'O';
  EXPECT_EQ(members_of(changed), (Strings{"a=One!is damaged: its checksum is wrong", "b=two"}));
  EXPECT_THAT(members_of(zip({{"a", "one"}}, 12)).at(0), HasSubstr("another method than deflate"));
  EXPECT_THROW(members_of(changed.substr(0, changed.size() - 22)), Unreadable);
}

TEST(Folder, EachFileComesOnce) {
  namespace fs = std::filesystem;
  const TempFolder temp;
  const fs::path root = fs::canonical(temp.path()) / "root";
  fs::create_directories(root / "sub");
  fs::create_symlink(temp.write("root/sub/a", "one"), root / "to-inside");
  fs::create_symlink(temp.write("b", "two"), root / "to-outside");
  fs::create_symlink("../b", root / "to-outside-again");
  fs::create_symlink("absent", root / "broken");
  EXPECT_EQ(members_of(*open_folder("root", root, {})),
            (Strings{"broken(broken link)", "sub(folder)", "sub/a=one", "to-inside(link)", "to-outside=two",
                     "to-outside-again(link)"}));
}

TEST(Tree, AStaticLibraryIsOneBinaryAndAWheelIsMany) {
  const std::string gfx942 = library_for("gfx942", gfx942_flags);
  const std::string gfx950 = library_for("gfx950", gfx950_flags);
  const Tree tree = tree_in_memory(
      zip({{"k.a", ar({{"a.o/", gfx942}, {"b.o/", gfx950}})}, {"k.so", gfx950}, {"README", "Nothing here."}}), false);
  EXPECT_EQ(binaries_of(tree), (Strings{"sample!k.a gfx942,gfx950", "sample!k.so gfx950"}));
  EXPECT_EQ(take_inventory(tree).files_seen, 4U);
  EXPECT_EQ(take_inventory(tree).binaries.at(0).contents.bundles.at(1).member, "b.o");
}

TEST(Tree, NothingCountsOfAMemberThatFailsItsChecksum) {
  std::string bytes = zip({{"inner.whl", zip({{"k.so", library_for("gfx950", gfx950_flags)}})}});
  bytes[bytes.rfind("PK\1\2") + 16] ^= 1;
  EXPECT_EQ(binaries_of(tree_in_memory(bytes, false)), Strings{"sample!inner.whl !is damaged: its checksum is wrong"});
}

TEST(Tree, AnUnreadableMemberDoesNotHideOneWithALongerName) {
  std::string bytes = zip({{"k.so.1", library_for("gfx942", gfx942_flags)}, {"k.so", "locked"}});
  bytes[bytes.rfind("PK\1\2") + 8] = 1;  // encrypted
  EXPECT_THAT(binaries_of(tree_in_memory(bytes, false)),
              testing::ElementsAre("sample!k.so.1 gfx942", HasSubstr("is encrypted")));
}

TEST(Tree, AKpackLibraryFindsItsArchivesInAFolderWhoseNameLooksLikeAGlob) {
  const TempFolder temp;
  std::filesystem::create_directory(temp.path() + "/a1");
  static_cast<void>(temp.write("a1/k_gfx942.kpack", kpack_archive("gfx942", {"lib#0"})));
  for (const std::string folder : {"a[1]*", "@GFXARCH@"}) {
    std::filesystem::create_directory(temp.path() + "/" + folder);
    const std::string library = temp.write(folder + "/k.so", kpack_library("k_@GFXARCH@.kpack"));
    static_cast<void>(temp.write(folder + "/k_gfx950.kpack", kpack_archive("gfx950", {"lib#0"})));
    EXPECT_THAT(binaries_of(read_tree({library}, {})),
                testing::ElementsAre(library + " gfx950", HasSubstr("k_gfx950.kpack")));
  }
}

TEST(Verdict, OneTreeCanBeJudgedByAnyRules) {
  const Tree tree = tree_in_memory(
      ar({{"a.o/", library_for("gfx942", gfx942_flags)}, {"b.o/", library_for("gfx950", gfx950_flags)}}), false);
  const auto status = [&tree](const char* arch, bool allow_partial) {
    return exit_status(judge_tree(tree, {{{arch}}, {}, {}}, {allow_partial, false, {}}).findings);
  };
  EXPECT_EQ(status("gfx950", false), Exit::no);
  EXPECT_EQ(status("gfx950", true), Exit::yes);
  EXPECT_EQ(status("gfx90a", true), Exit::no);
}

}  // namespace
}  // namespace rocmprobe
