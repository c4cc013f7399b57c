// How the CMake modules and this helper talk, as docs/architecture.md describes.
#pragma once

#include "core/finding.hpp"
#include "machine/options.hpp"

namespace rocmprobe {

// cmake/detail/call.cmake has the same number.
inline constexpr std::string_view protocol_version = "2";
inline constexpr const char* reinstall_fix =
    "install rocmprobe again as a whole, and run cmake on the build folder; by hand, run `rocmprobe --help` instead";

// What any command may be given.
struct Settings {
  Options options;
  Strings places;        // of the install that `find` found
  std::string versions;  // as it stated them then
};

struct Argument {
  std::string name;
  std::string value;
  bool is_taken = false;
};

// The words of one run of the helper.
class Call {
 public:
  // A word @FILE stands for the lines of that file.
  explicit Call(const Strings& words);

  [[nodiscard]] const std::string& command() const { return command_; }
  // The words after "--".
  [[nodiscard]] const Strings& program() const { return program_; }
  // As the lines of a file from which the same call can be made.
  [[nodiscard]] std::string encoded() const;

  std::optional<std::string> optional(std::string_view name);
  // Empty if it is not given.
  std::string text(std::string_view name) { return optional(name).value_or(""); }
  bool flag(std::string_view name) { return optional(name).has_value(); }
  // A CMake list.
  Strings list(std::string_view name) { return words(text(name), ";"); }
  std::optional<GivenText> keyword(const std::string& name);
  // For those whose order matters. `take` returns whether it knows the name.
  template <class Take>
  void take_each(Take take) {
    for (Argument& argument : arguments_) argument.is_taken = argument.is_taken || take(argument.name, argument.value);
  }

  // Refuses another version of the protocol, and any name that nothing has taken.
  void refuse_leftovers();
  // Takes the settings, and then does that.
  Settings finish();
  // What has been run in this configure, this call included, as arguments for the modules to pass to the next.
  [[nodiscard]] Strings run_arguments() const;

 private:
  void take_runs();

  std::string command_;
  std::vector<Argument> arguments_;
  Strings program_;
  RunLog runs_;
};

// NAME=VALUE, as a Call reads it. It is also one item of a CMake list.
std::string encode_argument(std::string_view name, std::string_view value);

struct Reply {
  std::string code;
  Findings findings;
  std::string summary{};                // a status line
  std::optional<Findings> annotated{};  // what is shown outside CMake's log too, if not the findings
};

// Gives `value` to `field` if the name is that field's, and returns whether it is. It reads records: NAME=VALUE begins
// one, and each .FIELD=VALUE that follows belongs to it.
struct FieldReader {
  std::string_view name;
  const std::string& value;

  bool operator()(std::string_view field_name, std::string& field) const;
  bool operator()(std::string_view field_name, std::optional<std::string>& field) const;
  bool operator()(std::string_view field_name, Strings& field) const;
  bool operator()(std::string_view field_name, bool& field) const;
  bool operator()(std::string_view field_name, std::uint64_t& field) const;
  bool operator()(std::string_view field_name, std::optional<std::uint64_t>& field) const;
};

std::string reply_variable(const std::string& name, std::string_view text);
std::string reply_list(const std::string& name, const Strings& items);

std::string render_reply(const Reply& reply);

}  // namespace rocmprobe
