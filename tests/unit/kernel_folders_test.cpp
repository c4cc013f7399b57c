// Where the audit takes a library's kernel folder to be, and whether the folder's data is whole.
#include <nlohmann/json.hpp>

#include "../audit/in_memory.hpp"
#include "coverage/audit/absent_folders.hpp"
#include "coverage/audit/audit.hpp"
#include "sample_bytes.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

using namespace sample;

constexpr const char* out_of_sight = "error:kernel-folder-absent";

Parts kernels_in(const std::string& folder, Parts more = {}) {
  more.push_back({folder + "/TensileLibrary_lazy_gfx942.dat", "\x80"});
  more.push_back({folder + "/Kernels.so-000-gfx942.hsaco", code_object_for("gfx942")});
  return more;
}

Part rocblas_in(const std::string& folder) { return {folder + "/librocblas.so.5", library_for("gfx942")}; }

std::string codes_for_gfx942(const std::string& archive) {
  return codes_of(judge_inventory(scan_memory(archive, false), {{{"gfx942"}}}, {}).findings);
}

// The audit tells a package's format by its content, and where it installs by its name.
std::string two_packages(const std::string& kind, const Parts& first, const Parts& second) {
  return codes_for_gfx942(tar({{"a." + kind, tar(first)}, {"b." + kind, tar(second)}}));
}

TEST(FolderPlace, PackagesWithFixedPathsGiveWhatTheirUnionGives) {
  const Part library = rocblas_in("usr/lib");
  for (const char* kind : {"deb", "rpm", "conda", "whl"}) {
    EXPECT_EQ(two_packages(kind, {library}, kernels_in("usr/lib/rocblas/5/library")), "") << kind;
    for (const char* folder :
         {"usr/share/k/rocblas/library", "opt/rocm/lib/rocblas/library", "usr/lib/rocblas/4/library", "."})
      EXPECT_EQ(two_packages(kind, {library}, kernels_in(folder)), out_of_sight) << kind << " " << folder;
  }
  EXPECT_EQ(two_packages("tar", {library}, kernels_in("data/rocblas/library")), "");
  EXPECT_EQ(codes_for_gfx942(tar(kernels_in("data/rocblas/library", {{"a.deb", tar({library})}}))), "");
  EXPECT_EQ(two_packages("whl", {rocblas_in("k")}, kernels_in("b-1.0.data/platlib/k/rocblas/library")), "");
  EXPECT_EQ(two_packages("whl", {rocblas_in("k")}, kernels_in("b-1.0.data/data/k/rocblas/library")), out_of_sight);
}

TEST(FolderPlace, DeviceWheelsMakeOneFolderAsSeveralPathsToo) {
  const auto with = [](const Parts& wheels) {
    Tree tree;
    for (const auto& [name, bytes] : wheels) tree.push_back(read_root(name, MemoryBytes(bytes).span(), {}));
    return codes_of(judge_inventory(take_inventory(tree, {}), {{{"gfx942"}}}, {}).findings);
  };
  const Part host{"k-1.whl", zip({rocblas_in("k")})};
  const Part own{"k_gfx942-1.whl", zip(kernels_in("k/rocblas/library/gfx942"))};
  Parts other{{"k/rocblas/library/gfx950/TensileLibrary_lazy_gfx950.dat", "\x80"},
              {"k/rocblas/library/gfx950/Kernels.so-000-gfx950.hsaco", code_object_for("gfx950")}};
  EXPECT_EQ(with({host, {"k_gfx950-1.whl", zip(other)}, own}), "");
  EXPECT_EQ(with({host, {"k_gfx950-2.whl", zip(other)}, own}), "error:arch-missing");
  other.push_back(rocblas_in("k"));
  EXPECT_EQ(with({host, {"k_gfx950-1.whl", zip(other)}, own}), "error:arch-missing");
}

TEST(FolderPlace, ALinkMayLeadToAnotherPackage) {
  const auto with = [](const std::string& link, const std::string& folder) {
    return two_packages("deb", {rocblas_in("usr/lib"), {link, ""}}, kernels_in(folder));
  };
  EXPECT_EQ(with("usr/lib/rocblas -> ../share/rocblas", "usr/share/rocblas/library"), "");
  EXPECT_EQ(with("usr/lib/rocblas -> /usr/share/rocblas/", "usr/share/rocblas/5/library"), "");
  EXPECT_EQ(with("usr/lib/rocblas/5 -> 4", "usr/lib/rocblas/4/library"), "");
  EXPECT_EQ(with("usr/lib/rocblas -> ../share/rocblas", "usr/share/rocblas/4/library"), "error:file-unreadable");
  EXPECT_EQ(with("usr/lib/rocblas -> /gone", "usr/share/rocblas/library"), "error:file-unreadable");
}

TEST(FolderPlace, ABaselineShowsAFolderThatHasMoved) {
  const auto release_with = [](const std::string& folder) {
    return scan_memory(tar(kernels_in(folder, {rocblas_in("lib")})), false);
  };
  const Inventory right = release_with("lib/rocblas/library");
  const Inventory wrong = release_with("share/rocblas/library");
  EXPECT_EQ(codes_of(absent_folder_findings(wrong, {}, &right)), out_of_sight);
  EXPECT_EQ(codes_of(absent_folder_findings(release_with("lib/rocblas/5/library"), {}, &right)), "");
  EXPECT_EQ(codes_of(absent_folder_findings(wrong, {}, &wrong)), "");
  const Inventory alone = scan_memory(tar({rocblas_in("lib")}), false);
  EXPECT_EQ(codes_of(absent_folder_findings(alone, {}, &alone)), "");
}

TEST(FolderPlace, AnEmptySubfolderCountsInAnArchive) {
  const Part empty{"lib/rocblas/library/gfx942/", ""};
  EXPECT_EQ(codes_for_gfx942(tar(kernels_in("lib/rocblas/library", {rocblas_in("lib"), empty}))), "error:arch-missing");
  EXPECT_EQ(codes_for_gfx942(tar({rocblas_in("lib"), empty})), out_of_sight);
  EXPECT_EQ(two_packages("whl", {rocblas_in("lib"), empty}, kernels_in("lib/rocblas/library/gfx942")), "");
}

TEST(FolderData, MustBeOneWholeItemOfMessagePack) {
  // Its numbers and its long text lie across the blocks in which it is read.
  std::string whole;
  nlohmann::json::to_msgpack({{"a", std::vector<double>(20'000, 0.1)}, {"b", std::string(150'000, 'x')}}, whole);
  const auto with = [](const std::string& data) {
    const std::string files = tar(kernels_in("library", {{"library/TensileLibrary_Type_HH_fallback.dat", data}}));
    EXPECT_EQ(codes_for_gfx942(zstd_frame(files)), codes_for_gfx942(files));
    return codes_for_gfx942(files);
  };
  EXPECT_EQ(with(whole), "");
  for (const std::size_t size : {std::size_t{1}, std::size_t{500}, std::size_t{65'536}, whole.size() - 1})
    EXPECT_EQ(with(whole.substr(0, size)), "error:file-unreadable") << size;
  EXPECT_EQ(with(whole.substr(0, 500) + std::string(whole.size() - 500, '\0')), "error:file-unreadable");
}

}  // namespace
}  // namespace rocmprobe
