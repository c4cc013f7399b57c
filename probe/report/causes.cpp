#include "report/causes.hpp"

#include <map>

namespace rocmprobe {

Findings one_for_each_cause(const Findings& findings) {
  Findings merged;
  std::vector<Strings> files;
  std::map<std::pair<Code, Message>, std::size_t> numbers;
  for (const Finding& finding : findings) {
    const std::size_t at = finding.cause
                               ? numbers.emplace(std::pair(finding.code, *finding.cause), merged.size()).first->second
                               : merged.size();
    if (at == merged.size()) merged.push_back(finding);
    files.resize(merged.size());
    files[at].push_back(finding.file);
  }
  for (std::size_t i = 0; i < merged.size(); ++i) {
    const std::optional<Message>& cause = merged[i].cause;
    if (!cause || files[i].size() == 1) continue;
    merged[i].message =
        "each of " + counted(files[i].size(), "file") + " " + *cause + " (" + in_words(first_few(files[i], 8)) + ")";
  }
  return merged;
}

}  // namespace rocmprobe
