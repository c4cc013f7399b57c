// Words for people.
#pragma once

#include <string>
#include <utility>

namespace rocmprobe {

// Code can write one, join two, and tell whether two are the same. It cannot look inside, so no decision can come to
// depend on a choice of words: what a decision needs is a field beside the message.
class Message {
 public:
  Message() = default;
  Message(std::string text) : text_(std::move(text)) {}
  Message(const char* text) : text_(text) {}

  friend Message operator+(Message first, const Message& second) { return std::move(first.text_ += second.text_); }
  friend bool operator==(const Message& a, const Message& b) { return a.text_ == b.text_; }
  friend bool operator<(const Message& a, const Message& b) { return a.text_ < b.text_; }

  // Only for report/.
  [[nodiscard]] const std::string& rendered() const { return text_; }

 private:
  std::string text_;
};

}  // namespace rocmprobe
