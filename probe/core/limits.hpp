// Inputs beyond these are refused at once. docs/reference/limits.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace rocmprobe::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

inline constexpr std::size_t small_file_bytes = mebibyte;  // version and sysfs files
inline constexpr std::size_t tool_output_bytes = 64 * mebibyte;
inline constexpr std::size_t index_bytes = 8 * mebibyte;  // one GPU's index of kernels, and the loader's cache
inline constexpr std::size_t entries = 4096;              // topology nodes, agents, list entries
inline constexpr int nested_containers = 4;
inline constexpr int nested_formats = 12;  // the same, with each compression and each layer of an image counted
inline constexpr std::uint64_t unpacked_bytes = std::uint64_t{16} << 30U;  // one member or bundle
inline constexpr std::size_t member_name_bytes = 4096;
inline constexpr std::size_t header_bytes = 16 * mebibyte;  // between two members of a tar or cpio file
// One PATH of an audit may unpack to this many times its size, plus this much.
inline constexpr std::uint64_t unpack_ratio = 1000;
inline constexpr std::uint64_t unpack_allowance = std::uint64_t{1} << 30U;
inline constexpr std::uint64_t member_cost = 4096;  // what a member counts for besides its bytes, as on a disk

}  // namespace rocmprobe::limits
