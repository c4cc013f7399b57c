#include "report/audit_groups.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "coverage/findings/lacks.hpp"

namespace rocmprobe {
namespace {

// With how many of a binary's bundles have it, if not all do.
Strings held_in_words(const Inventory& inventory, const UnitFits& fits) {
  Strings held = to_strings(fits.held);
  if (fits.unit.kind != UnitKind::binary) return held;
  const Bundles& bundles = inventory.binaries[fits.unit.files[0].binary].contents.bundles;
  for (std::size_t i = 0; i < held.size(); ++i) {
    const auto is_target = [&](const CodeObject& object) { return object.id == fits.held[i]; };
    const auto count = static_cast<std::size_t>(std::count_if(
        bundles.begin(), bundles.end(), [&](const Bundle& bundle) { return any_of(bundle.objects, is_target); }));
    if (count < bundles.size())
      held[i] += " (" + std::to_string(count) + " of " + counted(bundles.size(), "bundle") + ")";
  }
  return held;
}

FileGroup group_of(const Audit& audit, const UnitFits& fits) {
  FileGroup group{GroupStatus::missing, {}, held_in_words(audit.inventory, fits)};
  const Standard standard = standard_of(audit.rules);
  for (const Fit* gap : fits_with(fits, Status::missing, standard)) group.gaps.push_back(gap_in_words(*gap));
  TargetIds short_of_kernels;
  bool is_unchecked = false;
  for (const UnitFile& file : fits.unit.files) {
    const KernelCheck& check = audit.inventory.binaries[file.binary].contents.kernels;
    for (const MissingKernel& kernel : check.missing) append(short_of_kernels, kernel.targets);
    is_unchecked = is_unchecked || check.problem;
  }
  for (const TargetId& target : in_table_order(short_of_kernels))
    group.gaps.push_back("kernels for " + to_string(target));
  const auto add_load_gaps = [&](Truth truth) {
    const auto add = [&](const Loading& loading) {
      if (loading.truth == truth) add_distinct(group.gaps, "a HIP that loads " + describe(loading.rule));
    };
    for (const Fit& fit : fits.fits) add(verdict_of(fit, standard).loading);
    for (const LoadGap& gap : fits.for_hip) add(gap.loading);
  };
  add_load_gaps(Truth::no);
  if (!group.gaps.empty()) return group;
  add_load_gaps(Truth::unknown);

  append(group.gaps, to_strings(gpus_of(fits_with(fits, Status::unknown, standard))));
  if (is_unchecked) group.gaps.emplace_back("kernels");
  if (group.gaps.empty() && fits.unit.kind == UnitKind::binary && !fits.unit.is_whole)
    group.gaps.emplace_back("some members");
  const bool is_judged =
      !audit.question.targets.empty() || audit.rules.kernels || audit.losses || !audit.question.for_hip.empty();
  group.status = !group.gaps.empty() ? GroupStatus::unknown : is_judged ? GroupStatus::ok : GroupStatus::listed;
  const Fits tolerated = fits_with(fits, Status::warning, standard);
  if (group.status != GroupStatus::ok || tolerated.empty()) return group;
  group.status = GroupStatus::warning;
  for (const Fit* gap : tolerated) group.gaps.push_back(gap_in_words(*gap));
  return group;
}

using LinkGapsByFile = std::map<std::string, std::vector<const LinkGap*>>;

// Moves the file's to the group, which shows only the worst kind of gap that it has.
void take_link_gaps(const std::string& file, LinkGapsByFile& gaps, FileGroup& group) {
  for (const LinkGap* gap : gaps[file]) {
    const GroupStatus status = gap->truth == Truth::no ? GroupStatus::missing : GroupStatus::unknown;
    if (status < group.status) group = {status, {}, group.held};
    if (status == group.status) add_distinct(group.gaps, gap->need);
  }
  gaps.erase(file);
}

// "1.5 MB".
std::string size_in_words(std::uint64_t bytes) {
  std::uint64_t unit = 1000;
  const char* prefix = "kMGT";
  for (; bytes / unit >= 1000 && prefix[1] != '\0'; ++prefix) unit *= 1000;
  const std::uint64_t tenths = (bytes + unit / 20) / (unit / 10);
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " " + *prefix + "B";
}

}  // namespace

std::vector<FileGroup> file_groups(const Audit& audit) {
  std::vector<FileGroup> groups;
  std::map<std::tuple<GroupStatus, Strings, Strings>, std::size_t> numbers;
  const auto add = [&](FileGroup group, std::string file) {
    const auto [at, is_new] = numbers.emplace(std::tuple(group.status, group.gaps, group.held), groups.size());
    if (is_new) groups.push_back(std::move(group));
    groups[at->second].files.push_back(std::move(file));
  };
  std::set<std::size_t> with_loss;
  for (const Loss& loss : audit.losses.value_or(std::vector<Loss>{})) {
    if (loss.kernel_folder) {
      const KernelFolder& folder = audit.inventory.kernel_folders[*loss.kernel_folder];
      add({GroupStatus::lost, to_strings(loss.targets), {}}, folder.name);
      with_loss.insert(folder.binaries.begin(), folder.binaries.end());
      continue;
    }
    if (!loss.binary) {
      const bool is_gone = loss.lacking.empty();
      add({is_gone ? GroupStatus::gone : GroupStatus::lost, to_strings(loss.targets), {}},
          is_gone ? loss.old_name : loss.lacking);
      continue;
    }
    const Binary& file = audit.inventory.binaries[*loss.binary];
    add({GroupStatus::lost, to_strings(loss.targets), to_strings(targets_in(file.contents.bundles))}, file.name);
    with_loss.insert(*loss.binary);
  }
  LinkGapsByFile link_gaps;
  for (const LinkGap& gap : audit.link_gaps) link_gaps[gap.file].push_back(&gap);
  for (const UnitFits& fits : audit.coverage) {
    FileGroup group = group_of(audit, fits);
    for (const UnitFile& file : fits.unit.files)
      take_link_gaps(audit.inventory.binaries[file.binary].name, link_gaps, group);
    const auto has_loss = [&with_loss](const UnitFile& file) { return with_loss.count(file.binary) > 0; };
    if (group.status != GroupStatus::ok || none_of(fits.unit.files, has_loss))
      add(std::move(group), describe(fits.unit));
  }
  for (const Binary& file : audit.inventory.binaries) {
    if (file.contents.bundles.empty() && !file.problems.empty()) add({GroupStatus::unknown, {}, {}}, file.name);
  }
  while (!link_gaps.empty()) {
    const std::string host_only = link_gaps.begin()->first;
    FileGroup group{GroupStatus::ok, {}, {}};
    take_link_gaps(host_only, link_gaps, group);
    add(std::move(group), host_only);
  }
  for (const std::string& package : audit.built_without_hip) add({GroupStatus::missing, {"GPU code"}, {}}, package);
  std::stable_sort(groups.begin(), groups.end(),
                   [](const FileGroup& a, const FileGroup& b) { return a.status < b.status; });
  return groups;
}

std::string status_name(GroupStatus status) {
  constexpr const char* names[] = {"MISSING", "LOST", "GONE", "UNKNOWN", "WARNING", "ok", "file"};
  return names[static_cast<std::size_t>(status)];
}

std::vector<DeviceRow> device_rows(const Audit& audit) {
  const std::vector<Device>& devices = audit.question.devices;
  std::vector<DeviceRow> rows;
  for (std::size_t first = 0, last = 0; first < devices.size(); first = ++last) {
    while (last + 1 < devices.size() && devices[last + 1].id == devices[first].id &&
           audit.runs[last + 1] == audit.runs[first])
      ++last;
    rows.push_back({"GPU " + std::to_string(first) + (last > first ? "-" + std::to_string(last) : ""),
                    to_string(devices[first].id), audit.runs[first]});
  }
  return rows;
}

std::string verdict_name(Truth verdict) {
  return verdict == Truth::yes ? "runs" : verdict == Truth::no ? "does not run" : "cannot tell";
}

std::vector<Strings> size_rows(const Sizes& sizes) {
  std::uint64_t total = 0;
  for (const auto& size : sizes) total += size.second;
  std::vector<Strings> rows{{"Architecture", "Bytes", "Size", "Share"}};
  for (const auto& [target, bytes] : sizes) {
    const std::uint64_t percent = total == 0 ? 0 : (bytes * 100 + total / 2) / total;
    rows.push_back({to_string(target), std::to_string(bytes), size_in_words(bytes), std::to_string(percent) + "%"});
  }
  rows.push_back({"all", std::to_string(total), size_in_words(total), "100%"});
  return rows;
}

std::string audit_summary(const Audit& audit, const Totals& totals) {
  std::string summary = counted(totals.code_objects, "code object") + " in " + counted(totals.bundles, "bundle") +
                        ", in " + std::to_string(totals.files) + " of " +
                        counted(std::max(audit.inventory.files_seen, totals.files), "file");
  if (!audit.rules.ignored.empty()) summary += "; " + counted(totals.ignored_files, "file") + " ignored";
  if (audit.rules.kernels) summary += "; " + counted(totals.kernels, "kernel") + " checked";
  return summary;
}

}  // namespace rocmprobe
