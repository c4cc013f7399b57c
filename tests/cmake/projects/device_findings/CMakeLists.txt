# Needs the GPUs only if COMPONENTS or ARCHS ask for them.
cmake_minimum_required(VERSION 3.21)
project(device_findings NONE)

find_package(ROCmProbe REQUIRED ${COMPONENTS})
rocmprobe_targets(DEFAULT ${ARCHS})
