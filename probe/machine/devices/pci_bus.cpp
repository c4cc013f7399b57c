#include "machine/devices/pci_bus.hpp"

#include "host/file_details.hpp"
#include "host/file_search.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

constexpr const char* pci_folder = "/sys/bus/pci/devices";
constexpr std::uint64_t function_bits = 7;

struct PciCard {
  std::string address;
  std::uint64_t domain = 0;
  std::uint64_t location = 0;
  std::optional<std::uint64_t> pci_id{};
  std::string driver{};       // empty if it has none
  bool is_for_guest = false;  // an SR-IOV function, as its host sees it
};

std::optional<std::uint64_t> pci_number(const FileSearch& files, const std::string& path) {
  const std::string text = files.text_of(path);
  std::string_view digits = trim(text);
  return consume(digits, "0x") ? parse_unsigned(digits, 16) : std::nullopt;
}

// A card's sound is a function of another class, and an NPU has the vendor number of AMD's CPUs.
bool is_amd_gpu(const FileSearch& files, const std::string& folder) {
  constexpr std::uint64_t amd_graphics = 0x1002;
  constexpr std::uint64_t display = 0x03;
  constexpr std::uint64_t accelerator = 0x12;
  if (pci_number(files, join_path(folder, "vendor")) != amd_graphics) return false;
  const std::uint64_t kind = pci_number(files, join_path(folder, "class")).value_or(0) >> 16U;
  return kind == display || kind == accelerator;
}

// `address` is as in 0000:03:00.0.
std::optional<PciCard> read_card(const FileSearch& files, const std::string& address) {
  const std::string folder = join_path(pci_folder, address);
  std::vector<std::uint64_t> numbers;
  for (const std::string& part : words(address, ":.")) numbers.push_back(parse_unsigned(part, 16).value_or(0));
  if (numbers.size() != 4 || !is_amd_gpu(files, folder)) return std::nullopt;
  const auto link = [&](const char* name) {
    return link_target(files.machine(), join_path(folder, name)).or_note(files.faults());
  };
  return PciCard{address,
                 numbers[0],
                 numbers[1] << 8U | numbers[2] << 3U | numbers[3],
                 pci_number(files, join_path(folder, "device")),
                 file_name(link("driver").value_or("")),
                 link("physfn").has_value()};
}

bool is_kept_from_amdgpu(const PciCard& card) {
  return card.driver.empty() ? card.is_for_guest : card.driver != "amdgpu";
}

// A partition's number takes the place of the function's, or in newer drivers lies above the bus's.
bool is_node_of(const PciPlace& place, const PciCard& card, const std::vector<PciCard>& cards) {
  if (!place.location) return card.pci_id == place.pci_id;
  if (place.domain.value_or(card.domain) != card.domain) return false;
  const std::uint64_t location = *place.location & 0xffffU;
  const bool is_a_function = any_of(cards, [&](const PciCard& other) {
    return other.domain == card.domain && other.location == location && !is_kept_from_amdgpu(other);
  });
  return card.location == (is_a_function ? location : location & ~function_bits);
}

// The driver has made render nodes for it, and this container has none of them.
bool lacks_render_node(const FileSearch& files, const std::string& folder) {
  const Strings made = files.names_in(join_path(folder, "drm"), "renderD*");
  const Strings given = files.names_in("/dev/dri");
  return !made.empty() && none_of(made, [&given](const std::string& name) { return is_member(given, name); });
}

Finding untaken_finding(const FileSearch& files, const PciCard& card, bool is_share) {
  const std::string folder = join_path(pci_folder, card.address);
  const std::string subject = "the AMD GPU at " + printable(card.address) +
                              (card.pci_id ? " (1002:" + to_hex(*card.pci_id, 4) + ")" : "") + " is left out: ";
  if (is_kept_from_amdgpu(card)) {
    return note(Code::device_not_taken,
                subject + (card.driver.empty() ? "it is a virtual function with no driver"
                                               : "its driver is " + printable(card.driver)),
                "nothing, if that is intended; ROCm uses only a GPU whose driver is amdgpu", folder);
  }
  if (is_share || lacks_render_node(files, folder)) {
    return note(
        Code::device_not_taken, subject + "this container or job was not given it",
        "nothing, if that is intended; to use it, start the container with `--device /dev/kfd --device /dev/dri`",
        folder);
  }
  return warning(Code::device_not_taken,
                 subject + (card.driver.empty() ? "no driver has taken it" : "amdgpu does not offer it for computing"),
                 "see `sudo dmesg | grep -E 'amdgpu|kfd'`: the driver may not be loaded, or the kernel or the firmware "
                 "may be too old for it; to build for it meanwhile, name its architecture",
                 folder);
}

}  // namespace

Findings find_untaken_cards(const Machine& machine, const TakenCards& taken) {
  Faults faults;
  const FileSearch files(machine, faults);
  std::vector<PciCard> cards;
  for (const std::string& address : files.names_in(pci_folder)) {
    if (const auto card = read_card(files, address)) cards.push_back(*card);
  }
  Findings findings;
  for (const PciCard& card : cards) {
    if (none_of(taken.places, [&](const PciPlace& place) { return is_node_of(place, card, cards); }))
      findings.push_back(untaken_finding(files, card, taken.is_share));
  }
  append(findings, fault_warnings(faults));
  return findings;
}

}  // namespace rocmprobe
