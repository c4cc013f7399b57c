#include "report/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "host/demangle.hpp"
#include "machine/keys.hpp"
#include "report/findings_text.hpp"
#include "report/library_details.hpp"

namespace rocmprobe {
namespace {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json(nullptr);
}

Json text_or_null(std::string_view text) { return text.empty() ? Json(nullptr) : Json(std::string(text)); }

Strings sorted(Strings texts) {
  std::sort(texts.begin(), texts.end());
  return texts;
}

Json version_or_null(const Version& version) { return text_or_null(version.major == 0 ? "" : to_string(version, 2)); }

Json truth_json(Truth truth) { return truth == Truth::unknown ? Json(nullptr) : Json(truth == Truth::yes); }

Json values_json(const Values& values) {
  Json object = Json::object();
  for (const Value& value : values) {
    const bool numeric = value.type == ValueType::number || value.type == ValueType::numbers;
    const bool single = value.type == ValueType::number || value.type == ValueType::text;
    Json items = Json::array();
    for (const std::string& item : value.items.value_or(Strings{}))
      items.push_back(numeric ? or_null(parse_unsigned(item)) : Json(item));
    object[value.key] = !value.items ? Json(nullptr) : single ? items[0] : items;
  }
  return object;
}

Json device_json(const Device& device) {
  return {{"arch", device.id.processor},
          {"physical_arch", text_or_null(device.physical_arch)},
          {"visible", device.index.has_value()},
          {"fp8", fp8_name(fp8_of(device.id.processor))},
          {"virtual_function", or_null(device.virtual_function)},
          {"index", or_null(device.index)},
          {"target_id", to_string(device.id)},
          {"product", text_or_null(device.product)},
          {"uuid", text_or_null(device.uuid == "GPU-XX" ? "" : device.uuid)},
          {"hidden_by", text_or_null(device.hidden_by)}};
}

Json system_json(const System& system) {
  constexpr const char* driver_names[] = {"", "not-loaded", "in-tree", "separate"};
  return {{"os", text_or_null(system.os)},
          {"linux_release", text_or_null(system.linux_release)},
          {"driver", text_or_null(driver_names[static_cast<std::size_t>(system.driver)])},
          {"driver_version", text_or_null(system.driver_version)}};
}

Json findings_json(const Findings& findings) {
  Json array = Json::array();
  for (const Finding& finding : findings) {
    array.push_back({{"level", level_name(finding.level)},
                     {"code", code_name(finding.code)},
                     {"message", finding.message.rendered()},
                     {"fix", finding.fix.rendered()},
                     {"from", text_or_null(finding.from)}});
  }
  return array;
}

Json arch_json(const Arch& arch) {
  Strings products;
  for (const std::string& product : words(arch.products, ",")) products.emplace_back(trim(product));
  return {{"arch", std::string(arch.name)},
          {"generation", std::string(arch.generation)},
          {"products", products},
          {"wave", arch.wave == 0 ? Json(nullptr) : Json(arch.wave)},
          {"xnack", arch.features.xnack},
          {"sramecc", arch.features.sramecc},
          {"features_vary", arch.features.vary},
          {"fp8", fp8_name(arch.fp8)},
          {"matrix", matrix_name(arch.matrix)},
          {"generic", text_or_null(arch.generic)},
          {"since", version_or_null(arch.since)},
          {"removed_in", version_or_null(arch.removed)},
          {"families", words(arch.families)}};
}

Strings sorted(const TargetIds& ids) { return sorted(to_strings(ids)); }

Json sizes_json(const Sizes& sizes) {
  Json object = Json::object();
  for (const auto& [target, bytes] : sizes) object[to_string(target)] = bytes;
  return object;
}

Json audit_findings_json(const Findings& findings) {
  Json array = findings_json(findings);
  for (std::size_t i = 0; i < findings.size(); ++i) {
    array[i]["file"] = text_or_null(findings[i].file);
    array[i]["archs"] = findings[i].archs;
  }
  return array;
}

Json audited_file_json(const Binary& file) {
  Json bundles = Json::array();
  std::size_t code_objects = 0;
  for (const Bundle& bundle : file.contents.bundles) {
    bundles.push_back({{"archs", sorted(targets_in({bundle}))}, {"member", text_or_null(bundle.member)}});
    code_objects += bundle.objects.size();
  }
  Json missing = Json::array();
  for (const MissingKernel& kernel : file.contents.kernels.missing) {
    missing.push_back({{"name", demangled(kernel.name)}, {"symbol", kernel.name}, {"archs", sorted(kernel.targets)}});
  }
  return {{"path", file.name},
          {"archs", sorted(targets_in(file.contents.bundles))},
          {"code_objects", code_objects},
          {"bundles", bundles},
          {"min_hip", version_or_null(min_hip_of(file.contents).value_or(Version{}))},
          {"readable", file.problems.empty()},
          {"kernels_checked", file.contents.kernels.checked},
          {"missing_kernels", missing}};
}

Json gpu_result_json(const GpuResult& gpu, const StartingPoints& starts) {
  Json device = device_json(gpu.device);
  device["runs"] = truth_json(gpu.runs);
  device["launched"] = truth_json(gpu.launched.value_or(Truth::unknown));
  device["has_gaps"] = gpu.has_gaps;
  device["starting_points"] = Json::array();
  for (std::size_t i = 0; i < gpu.starts.size(); ++i)
    device["starting_points"].push_back({{"name", starts.all[i].name}, {"runs", truth_json(gpu.starts[i])}});
  device["libraries"] = Json::array();
  for (const LibraryResult& library : gpu.libraries) {
    device["libraries"].push_back({{"name", library.name},
                                   {"path", text_or_null(library.path)},
                                   {"status", lower(status_name(library.status))},
                                   {"detail", detail_of(library, gpu.device.id)}});
  }
  device["fixes"] = fixes_for(gpu);
  return device;
}

Json loaded_file_json(const std::string& path, const StartingPoint& start, const LoadedFile& loaded) {
  const Process& process = start.process;
  Json needs = Json::array();
  for (const Dependency& need : loaded.needs)
    needs.push_back({{"name", need.name}, {"path", need.file ? Json(process.files[*need.file].name) : Json(nullptr)}});
  return {{"path", loaded.name}, {"loaded_by", path}, {"starting_point", start.name}, {"needs", needs}};
}

// JSON cannot hold bytes that are not UTF-8, which a path can: each becomes U+FFFD.
std::string document(Json members) {
  Json whole{{"schema", 1}};
  for (const auto& member : members.items()) whole[member.key()] = std::move(member.value());
  return whole.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string render_report_json(const Report& report) {
  Json listed = Json::array();
  for (const Device& device : report.survey.devices().all) listed.push_back(device_json(device));
  return document({{"values", values_json(survey_values(report.survey))},
                   {"system", system_json(report.system)},
                   {"devices", listed},
                   {"findings", findings_json(report.findings)}});
}

std::string render_values_json(const Values& values, const Findings& findings) {
  return document({{"values", values_json(values)}, {"findings", findings_json(findings)}});
}

std::string render_check_json(const Requirements& requirements, const Findings& findings) {
  Json listed = Json::array();
  for (const Requirement& requirement : requirements) {
    listed.push_back({{"wanted", requirement.wanted},
                      {"found", requirement.found},
                      {"holds", or_null(whether_it_holds(requirement))}});
  }
  return document({{"requirements", listed}, {"findings", findings_json(findings)}});
}

std::string render_audit_json(const Audit& audit, bool with_sizes) {
  const Totals totals = totals_of(audit.inventory);
  Json files = Json::array();
  for (const Binary& file : audit.inventory.binaries) {
    if (file.contents.bundles.empty() && file.problems.empty()) continue;
    files.push_back(audited_file_json(file));
    if (with_sizes) files.back()["sizes"] = sizes_json(sizes_of({&file}));
  }
  Json devices = Json::array();
  for (std::size_t i = 0; i < audit.runs.size(); ++i) {
    devices.push_back(device_json(audit.question.devices[i]));
    devices.back()["runs"] = truth_json(audit.runs[i]);
  }
  TargetIds archs;
  for (const auto& size : totals.sizes) archs.push_back(size.first);
  Json members{{"archs", sorted(archs)},
               {"code_objects", totals.code_objects},
               {"bundle_count", totals.bundles},
               {"ignored_files", totals.ignored_files}};
  if (with_sizes) members["sizes"] = sizes_json(totals.sizes);
  members["files"] = std::move(files);
  members["devices"] = std::move(devices);
  members["findings"] = audit_findings_json(audit.findings);
  return document(std::move(members));
}

std::string render_runs_json(const RunsResult& result) {
  Json devices = Json::array();
  for (const GpuResult& gpu : result.gpus) devices.push_back(gpu_result_json(gpu, result.starts));
  Json starts = Json::array();
  Json files = Json::array();
  for (const StartingPoint& start : result.starts.all) {
    const std::string& path = result.starts.paths[start.path];
    starts.push_back({{"name", start.name}, {"path", path}, {"loads", truth_json(whether_it_loads(start))}});
    for (const LoadedFile& loaded : start.process.files) {
      if (!loaded.is_hosts) files.push_back(loaded_file_json(path, start, loaded));
    }
  }
  return document({{"devices", devices},
                   {"starting_points", starts},
                   {"files", files},
                   {"ignored_files", result.starts.ignored_files.size()},
                   {"findings", audit_findings_json(result.findings)}});
}

std::string render_libs_json(const LibsResult& result) {
  constexpr const char* served_names[] = {"listed", "all", "unknown"};
  Json listed = Json::array();
  for (const auto& [name, installed, served, archs, error] : result.libraries) {
    if (!installed) continue;
    const auto& version = installed->version;
    listed.push_back({{"name", name},
                      {"version", text_or_null(version ? to_string(version->version, version->parts) : "")},
                      {"version_source", text_or_null(installed->version_source)},
                      {"library", text_or_null(installed->library)},
                      {"include_dir", text_or_null(installed->include_dir)},
                      {"serves", served_names[static_cast<std::size_t>(served)]},
                      {"archs", served == Served::listed ? Json(archs) : Json(nullptr)}});
  }
  return document({{"libs", listed}, {"findings", findings_json(result.findings)}});
}

std::string render_archs_json(const std::vector<const Arch*>& archs) {
  Json listed = Json::array();
  for (const Arch* arch : archs) listed.push_back(arch_json(*arch));
  return document({{"archs", listed}});
}

std::string render_findings_line(const Findings& findings) {
  Json array = findings_json(findings);
  for (std::size_t i = 0; i < findings.size(); ++i) array[i]["text"] = finding_body(findings[i]);
  return array.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace rocmprobe
