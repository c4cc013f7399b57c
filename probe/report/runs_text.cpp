#include "report/runs_text.hpp"

#include <algorithm>
#include <utility>

#include "artifacts/file_names.hpp"
#include "core/arch.hpp"
#include "coverage/gpu_verdicts.hpp"
#include "host/path.hpp"
#include "report/audit_groups.hpp"
#include "report/findings_text.hpp"
#include "report/runs_summary.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t most_lines_alike = 3;

std::string gpu_title(const Device& device) {
  const Arch* arch = find_arch(device.physical_arch);
  const std::string product = device.product.empty() && arch != nullptr ? std::string(arch->products) : device.product;
  const bool is_overridden = !device.physical_arch.empty() && device.physical_arch != device.id.processor;
  const std::string name = device.index ? device.id.processor : to_string(device.id);
  return (is_overridden ? device.physical_arch + " as " : "") + name +
         (product.empty() ? "" : " (" + printable(product) + ")");
}

// Broken between words, with each line after the first indented.
std::string filled(const std::string& start, std::string_view text, std::size_t indent) {
  std::string lines = start;
  std::size_t column = std::min(indent, start.size());
  bool is_first = true;
  for (const std::string& word : split(printable(text), ' ')) {
    const bool fits = is_first || column + 1 + word.size() <= 100;
    lines += (is_first ? "" : fits ? " " : "\n" + std::string(indent, ' ')) + word;
    column = (fits ? column + (is_first ? 0 : 1) : indent) + word.size();
    is_first = false;
  }
  return lines + "\n";
}

// Of a long path, the file's own name is enough: findings and JSON have it whole.
std::string short_label(const std::string& name) {
  constexpr std::size_t longest = 36;
  std::string whole = printable(name);
  if (whole.size() <= longest) return whole;
  const auto slash = whole.find('/', whole.size() - longest + 3);
  return slash != std::string::npos && !has_binary_name(name) ? "..." + whole.substr(slash)
                                                              : printable(file_name(name));
}

// The error of a failed launch names its GPU.
bool launched_alike(const GpuResult& a, const GpuResult& b) {
  return a.launched == b.launched && (a.launched != Truth::no || remarks_on(a) == remarks_on(b));
}

// For an error that no library's line shows.
struct MachineLine {
  Code code;
  const char* name;
  const char* detail;
};
constexpr MachineLine machine_lines[] = {{Code::device_obstructed, "another GPU", "is in the way"},
                                         {Code::no_temporary_folder, "TMPDIR", "cannot be written"},
                                         {Code::override_foreign, "the override", "leads to another generation"},
                                         {Code::device_not_in_table, "the GPU", "is not in rocmprobe's table"},
                                         {Code::loose_code_gap, "loose code", "is not for this GPU"},
                                         {Code::no_hip_use, "HIP", "is not seen to be loaded"}};

Style verdict_style(const GpuResult& gpu) {
  return gpu.runs == Truth::no ? Style::red : gpu.runs == Truth::yes && !gpu.has_gaps ? Style::green : Style::yellow;
}

std::string summary_text(const RunsResult& result, bool colour) {
  std::string text;
  std::string last;
  for (const auto& [verdict, cause, gpus] : summary_rows(result)) {
    if (std::exchange(last, verdict) != verdict) text += styled(verdict, Style::bold, colour) + "\n";
    text += cause.empty() ? filled("  ", join(gpus, ", "), 2)
                          : filled("  ", cause + ":", 2) + filled("    ", join(gpus, ", "), 4);
  }
  return text;
}

// Causes and fixes are left to the findings, so that each is printed once.
std::string block_text(const GpuBlock& block, const StartingPoints& starts, bool colour) {
  constexpr Style status_styles[] = {Style::red, Style::yellow, Style::yellow, Style::green};
  const GpuResult& gpu = *block.gpu;
  std::string text = styled(block.title, Style::bold, colour) + ": " +
                     styled(verdict_in_words(gpu), verdict_style(gpu), colour) + "\n";
  const std::vector<LibraryLine> lines = library_lines(gpu);
  std::size_t width = 0;
  for (const LibraryLine& line : lines)
    width = std::max(width, std::min<std::size_t>(short_label(line.name).size(), 36));
  for (const LibraryLine& line : lines) {
    const std::string status = status_name(line.status);
    const std::string label = short_label(line.name);
    const std::size_t columns = std::max(width, label.size());
    text += filled("  " + styled(status, status_styles[static_cast<std::size_t>(line.status)], colour) +
                       std::string(9 - status.size(), ' ') + label + std::string(columns - label.size() + 2, ' '),
                   line.detail, columns + 13);
    if (!line.names.empty()) text += filled(std::string(13, ' '), join(line.names, ", "), 13);
  }
  for (const std::string& line : starting_point_lines(gpu, starts)) text += filled("  ", line, 4);
  return text;
}

}  // namespace

std::vector<GpuBlock> gpu_blocks(const std::vector<GpuResult>& gpus) {
  std::vector<GpuBlock> blocks;
  for (std::size_t first = 0, last = 0; first < gpus.size(); first = ++last) {
    const Device& device = gpus[first].device;
    const auto is_alike = [&](const GpuResult& other) {
      return device.index && other.device.index && are_alike(other.device, device) && other.runs == gpus[first].runs &&
             launched_alike(other, gpus[first]);
    };
    while (last + 1 < gpus.size() && is_alike(gpus[last + 1])) ++last;
    const std::string numbers =
        "GPU " + std::to_string(first) + (last > first ? "-" + std::to_string(last) : "") + ", ";
    blocks.push_back({(device.index && gpus.size() > 1 ? numbers : "") + gpu_title(device), &gpus[first]});
  }
  return blocks;
}

std::vector<LibraryLine> library_lines(const GpuResult& gpu) {
  constexpr std::size_t most_named = 8;
  std::vector<LibraryLine> each;
  std::map<std::pair<Status, std::string>, Strings> alike;
  for (const LibraryResult& result : gpu.libraries) {
    each.push_back({result.name, result.status, detail_of(result, gpu.device.id), {}});
    alike[{result.status, each.back().detail}].push_back(file_name(result.name));
  }
  std::vector<LibraryLine> lines;
  for (const LibraryLine& line : each) {
    Strings& names = alike[{line.status, line.detail}];
    const std::size_t count = names.size();
    if (count > 0 && count <= most_lines_alike) lines.push_back(line);
    if (count <= most_lines_alike) continue;
    names.resize(std::min(count, most_named));
    if (count > most_named) names.push_back("and " + std::to_string(count - most_named) + " more");
    lines.push_back({"each of " + counted(count, "file"), line.status, line.detail, std::exchange(names, {})});
  }
  for (const auto& [code, name, detail] : machine_lines) {
    const Finding* error = first_of(gpu.errors, [wanted = code](const Finding& one) { return one.code == wanted; });
    if (error != nullptr)
      lines.push_back({name, error->exit == Exit::no ? Status::missing : Status::unknown, detail, {}});
  }
  if (gpu.launched == Truth::yes) lines.push_back({"launch", Status::ok, "the runtime ran a kernel of its own", {}});
  if (gpu.launched == Truth::no) lines.push_back({"launch", Status::missing, "the runtime ran no kernel", {}});
  return lines;
}

Strings starting_point_lines(const GpuResult& gpu, const StartingPoints& starts) {
  if (starts.all.size() < 2) return {};
  Strings lines;
  for (const Truth runs : {Truth::yes, Truth::unknown, Truth::no}) {
    Strings names;
    for (std::size_t i = 0; i < gpu.starts.size(); ++i) {
      if (gpu.starts[i] == runs) names.push_back(short_label(starts.all[i].name));
    }
    if (!names.empty()) lines.push_back(verdict_name(runs) + ": " + in_words(first_few(names, 6)));
  }
  return lines;
}

std::string render_runs_text(const RunsResult& result, bool colour) {
  Strings blocks;
  if (result.is_summary) {
    blocks.push_back(summary_text(result, colour));
  } else {
    for (const GpuBlock& block : gpu_blocks(result.gpus)) blocks.push_back(block_text(block, result.starts, colour));
  }
  if (const std::size_t ignored = result.starts.ignored_files.size(); ignored > 0)
    blocks.push_back(counted(ignored, "file") + " ignored\n");
  return join(blocks, "\n");
}

}  // namespace rocmprobe
