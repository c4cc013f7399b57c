// What a vendored helper has in place of main.cpp, until it audits, launches or is asked about a library.
#include "apps/rocmprobe-cmake/helper.hpp"

int main(int argc, char** argv) { return rocmprobe::run_helper(argc, argv, nullptr); }
