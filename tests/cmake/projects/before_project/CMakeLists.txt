# The gate comes before project().
cmake_minimum_required(VERSION 3.21)
include(probe.cmake)
project(before_project NONE)
