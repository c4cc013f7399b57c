#include "formats/host_code/loader_cache.hpp"

#include "bytes/span.hpp"
#include "core/limits.hpp"

namespace rocmprobe {
namespace {

namespace cache_header {
constexpr std::string_view magic = "glibc-ld.so.cache1.1";
constexpr std::size_t bytes = 48;
constexpr Field entry_count{20, 4};
}  // namespace cache_header

namespace cache_entry {
constexpr std::size_t bytes = 24;
constexpr Field kind{0, 4};
constexpr Field name{4, 4};
constexpr Field path{8, 4};
constexpr Field cpu_features{16, 8};
}  // namespace cache_entry

std::string cached_name(std::string_view cache, std::uint64_t offset) {
  const std::string_view rest = cache.substr(std::min<std::uint64_t>(offset, cache.size()), limits::member_name_bytes);
  if (rest.find('\0') == std::string_view::npos) damaged("a name lies outside its table");
  return std::string(rest.substr(0, rest.find('\0')));
}

}  // namespace

LoaderCache read_loader_cache(std::string_view bytes) {
  // Up to glibc 2.31, a table in an older format comes first.
  const auto start = bytes.find(cache_header::magic);
  if (start == std::string_view::npos) damaged("it is not a cache of glibc's loader");
  bytes.remove_prefix(start);
  const std::uint64_t count = number_at(bytes, cache_header::entry_count);
  if (count > 16 * limits::entries || cache_header::bytes + count * cache_entry::bytes > bytes.size())
    damaged("it claims " + std::to_string(count) + " entries");
  LoaderCache cache;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view entry = bytes.substr(cache_header::bytes + i * cache_entry::bytes);
    cache.emplace(cached_name(bytes, number_at(entry, cache_entry::name)),
                  CachedLibrary{cached_name(bytes, number_at(entry, cache_entry::path)),
                                number_at(entry, cache_entry::kind), number_at(entry, cache_entry::cpu_features) != 0});
  }
  return cache;
}

}  // namespace rocmprobe
