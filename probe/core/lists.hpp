// The standard algorithms, on a whole container.
#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace rocmprobe {

template <class Items, class Test>
bool any_of(const Items& items, Test test) {
  return std::any_of(std::begin(items), std::end(items), test);
}
template <class Items, class Test>
bool all_of(const Items& items, Test test) {
  return std::all_of(std::begin(items), std::end(items), test);
}
template <class Items, class Test>
bool none_of(const Items& items, Test test) {
  return !any_of(items, test);
}
// Null if there is none.
template <class Items, class Test>
auto* first_of(Items& items, Test test) {
  const auto found = std::find_if(std::begin(items), std::end(items), test);
  return found != std::end(items) ? &*found : nullptr;
}
// The first that passes, or else `fresh`, which is then added.
template <class Item, class Test>
Item& find_or_add(std::vector<Item>& items, Test test, Item fresh) {
  Item* found = first_of(items, test);
  return found != nullptr ? *found : items.emplace_back(std::move(fresh));
}
template <class Item, class Test>
void erase_where(std::vector<Item>& items, Test test) {
  items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
}
template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}
template <class Item>
bool has_item(const std::vector<Item>& items, const Item& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

}  // namespace rocmprobe
