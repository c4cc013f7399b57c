find_package(GTest CONFIG)
if(NOT GTest_FOUND)
  message(WARNING "GoogleTest is not installed, so the unit tests are left out")
  return()
endif()
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE rocmprobe_standalone GTest::gmock GTest::gtest_main)
# The tests' own code need not be fast, and takes far longer to optimise than to run.
target_compile_options(unit_tests PRIVATE -O0)
gtest_discover_tests(unit_tests TEST_PREFIX unit. DISCOVERY_MODE PRE_TEST)
