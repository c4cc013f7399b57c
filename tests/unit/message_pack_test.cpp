// Our reader of MessagePack, against what nlohmann/json writes.
#include "formats/gpu_code/message_pack.hpp"

#include <nlohmann/json.hpp>

#include "../audit/in_memory.hpp"
#include "formats/gpu_code/tensile_index.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

std::string packed(const nlohmann::json& value) {
  std::string bytes;
  nlohmann::json::to_msgpack(value, bytes);
  return bytes;
}

nlohmann::json one_of_each_type() {
  using Json = nlohmann::json;
  Json all{nullptr,  true,           false, 0.5, 0.1,  -1,      -100,         -1000,
           -100'000, -5'000'000'000, 1,     200, 1000, 100'000, 5'000'000'000};
  for (const std::size_t size : {0U, 1U, 2U, 4U, 8U, 16U, 40U, 300U, 70'000U}) {
    Json map = Json::object();
    for (std::size_t i = 0; i < size; ++i) map[std::to_string(i)] = i;
    const std::vector<std::uint8_t> bytes(size);
    all.push_back({std::string(size, 'a'), Json::binary(bytes), Json::binary(bytes, 7), bytes, map});
  }
  return all;
}

Strings parts_in(const std::string& bytes) {
  MemoryBytes store(bytes);
  Input input(store.span());
  return read_tensile_index(input);
}

TEST(MessagePack, EveryTypeIsPassedOverByItsOwnLength) {
  const std::string bytes = packed({one_of_each_type(), 5'000'000'000, "last"});
  PackedReader reader(bytes, "it");
  EXPECT_EQ(reader.next(PackedItem::array).value, 3U);
  reader.skip();
  EXPECT_EQ(reader.next(PackedItem::number).value, 5'000'000'000U);
  EXPECT_EQ(reader.text(), "last");
  EXPECT_TRUE(reader.is_at_end());
}

TEST(MessagePack, AnIndexNamesItsPartsAtAnyDepthAndNoCutOfItParses) {
  const nlohmann::json part{{"type", "Placeholder"}, {"value", "b"}};
  const std::string bytes = packed({{"rows", {part, {{"library", {{"value", "a"}, {"type", "Placeholder"}}}}, part}},
                                    {"type", "Problem"},
                                    {"value", "no part"}});
  EXPECT_EQ(parts_in(bytes), (Strings{"a", "b"}));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(parts_in(bytes.substr(0, size)), Unreadable) << size;
    EXPECT_THROW(PackedReader(std::string_view(bytes).substr(0, size), "it").skip(), Unreadable) << size;
  }
  EXPECT_THROW(parts_in(bytes + bytes), Unreadable);
  EXPECT_THROW(parts_in("\x81\xc1\x01"), Unreadable);
}

}  // namespace
}  // namespace rocmprobe
