// An audit's files, in groups that read the same. Text and Markdown both show these.
#pragma once

#include "coverage/audit/audit.hpp"

namespace rocmprobe {

// In the order in which they are shown.
enum class GroupStatus { missing, lost, gone, unknown, warning, ok, listed };

struct FileGroup {
  GroupStatus status = GroupStatus::listed;
  Strings gaps;  // what the files lack, or may lack
  Strings held;
  Strings files{};
};

std::vector<FileGroup> file_groups(const Audit& audit);
std::string status_name(GroupStatus status);

// For `native`: a row for each run of like GPUs, with their numbers and their target ID.
struct DeviceRow {
  std::string numbers;
  std::string target;
  Truth verdict;
};
std::vector<DeviceRow> device_rows(const Audit& audit);
std::string verdict_name(Truth verdict);

// With a heading.
std::vector<Strings> size_rows(const Sizes& sizes);

std::string audit_summary(const Audit& audit, const Totals& totals);

}  // namespace rocmprobe
