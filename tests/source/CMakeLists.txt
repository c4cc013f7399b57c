find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
get_target_property(cli11_headers CLI11::CLI11 INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(json_headers nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
string(JOIN ":" headers ${cli11_headers} ${json_headers} ${LibArchive_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR}
       ${ZLIB_INCLUDE_DIR} ${LIBLZMA_INCLUDE_DIR} ${BZIP2_INCLUDE_DIR})

rocmprobe_script_tests(layers.sh ENV "CXX=${CMAKE_CXX_COMPILER}" "LIBRARY_HEADERS=${headers}")
rocmprobe_script_tests(builds.sh ENV "CXX=${CMAKE_CXX_COMPILER}" UNITS=1)
# It goes first, since other tests wait for the helper that it builds.
set_tests_properties(source.builds.the_helper_as_a_vendored_copy_builds_it PROPERTIES COST 1000)
