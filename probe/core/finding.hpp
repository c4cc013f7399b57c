// What is reported besides the answer: what is wrong, where that came from, and what to do.
#pragma once

#include <exception>
#include <string>
#include <vector>

#include "core/message.hpp"
#include "core/text.hpp"

namespace rocmprobe {

enum class Exit { yes = 0, no = 1, bad_input = 2, cannot_tell = 3 };
enum class Level { note, warning, error };
enum class Topic { general, install, devices, targets, requirements, audit };

enum class Code {
#define ROCMPROBE_CODE(name, topic) name,
#include "core/codes.def"
#undef ROCMPROBE_CODE
};

struct Finding {
  Level level = Level::note;
  Code code = Code::usage;
  Message message;
  Message fix;
  std::string from;       // the file or setting behind it; may be empty
  Exit exit = Exit::yes;  // for an error, the status that it calls for
  // The file and the architectures that it concerns, if any, and what it says of that file that may hold for others
  // too.
  std::string file{};
  Strings archs{};
  std::optional<Message> cause{};
};
using Findings = std::vector<Finding>;

Finding note(Code code, Message message, Message fix, std::string from = {});
Finding warning(Code code, Message message, Message fix, std::string from = {});
// The three kinds of error, by exit status: 1, 2 and 3.
Finding unmet(Code code, Message message, Message fix, std::string from = {});
Finding malformed(Code code, Message message, Message fix, std::string from = {});
Finding undecided(Code code, Message message, Message fix, std::string from = {});

// `cause` follows a file's name, as in "lacks gfx950".
Finding about_file(Finding finding, std::string file, Strings archs = {}, std::optional<Message> cause = {});

// Thrown where an error leaves nothing further to do.
struct Refusal {
  Finding finding;
};
[[noreturn]] void refuse(Finding finding);
// For any other exception, such as running out of memory.
Finding unexpected_failure(const std::string& what);

// The findings that `work` returns, or the one that ended it.
template <class Work>
Findings findings_or_failure(Work work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    return {refusal.finding};
  } catch (const std::exception& error) {
    return {unexpected_failure(error.what())};
  }
}

// The same finding at another level. As an error it means "cannot tell".
Finding at_level(Finding finding, Level level);
// The same as an error that calls for this status.
Finding as_error(Finding finding, Exit exit);

// Whether the two differ at most in how serious they are.
bool say_the_same(const Finding& a, const Finding& b);
// Adds `finding` at the end, in place of any that says the same.
void add_once(Findings& findings, const Finding& finding);
Findings without_notes(Findings findings);

// Bad input outranks a definite no, which outranks "cannot tell".
Exit exit_status(const Findings& findings);

Topic topic_of(Code code);
std::string code_name(Code code);
std::string level_name(Level level);

}  // namespace rocmprobe
