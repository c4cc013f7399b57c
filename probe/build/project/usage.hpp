// Usage requirements: the targets whose interfaces reach a target through the libraries that it links.
#pragma once

#include "build/project/genex.hpp"
#include "build/project/project.hpp"

namespace rocmprobe {

// For one language and configuration. It points into the project.
class UsageGraph {
 public:
  UsageGraph(const Project& project, GenexContext context);

  // Nearest first. For a compile, only those that pass on options, sources or headers.
  [[nodiscard]] std::vector<const Target*> used_by(const Directory& directory, const Target& target) const;

 private:
  struct Node {
    const Directory* directory;
    const Target* target;
    bool passes_on;
    std::vector<std::size_t> links;
  };

  [[nodiscard]] std::vector<std::size_t> resolve(const Directory& directory, const std::string& libraries) const;

  const Project& project_;
  GenexContext context_;
  std::vector<Node> nodes_;
  std::multimap<std::string, std::size_t> by_name_;
};

}  // namespace rocmprobe
