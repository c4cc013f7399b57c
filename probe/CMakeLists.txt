include("${PROJECT_SOURCE_DIR}/cmake/detail/helper_sources.cmake")
include(CheckLinkerFlag)

find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
# Static libraries are preferred: the command can then be copied to any machine, and starts sooner.
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)
find_package(ZLIB REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY NAMES libzstd.a zstd REQUIRED)
find_path(MINIZIP_INCLUDE_DIR unzip.h PATH_SUFFIXES minizip REQUIRED)
find_library(MINIZIP_LIBRARY NAMES libminizip.a minizip REQUIRED)

add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${ROCMPROBE_WERROR}>:-Werror>)

# All that the two programs share. It needs the C++ standard library and nothing else.
_rocmprobe_library_sources(sources CONFIGURE_DEPENDS)
add_library(rocmprobe_probe STATIC ${sources})
target_include_directories(rocmprobe_probe PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(rocmprobe_probe PUBLIC ${CMAKE_DL_LIBS})

# Most of the compile time goes to the standard headers. Tools that read compile_commands.json need each file apart.
if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
  set_target_properties(rocmprobe_probe PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
endif()

# What only the standalone command has, and what may therefore use other libraries.
file(GLOB sources CONFIGURE_DEPENDS */standalone/*.cpp)
add_library(rocmprobe_standalone STATIC ${sources})
target_compile_definitions(rocmprobe_standalone PUBLIC ROCMPROBE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rocmprobe_standalone PUBLIC rocmprobe_probe
                      PRIVATE nlohmann_json::nlohmann_json "${MINIZIP_LIBRARY}" "${ZSTD_LIBRARY}" ZLIB::ZLIB)
target_include_directories(rocmprobe_standalone SYSTEM PRIVATE "${MINIZIP_INCLUDE_DIR}" "${ZSTD_INCLUDE_DIR}")

# Loading libstdc++ takes longer than a whole `get`. glibc stays dynamic: a fully static program crashes loading HIP.
set(quick_start -static-libstdc++ -static-libgcc -Wl,--gc-sections)
check_linker_flag(CXX "${quick_start}" ROCMPROBE_STATIC_CXX_RUNTIME)

foreach(program IN ITEMS rocmprobe rocmprobe-cmake)
  file(GLOB sources CONFIGURE_DEPENDS apps/${program}/*.cpp)
  add_executable(${program} ${sources})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  if(ROCMPROBE_STATIC_CXX_RUNTIME AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
    target_link_options(${program} PRIVATE ${quick_start})
  endif()
endforeach()
target_link_libraries(rocmprobe PRIVATE rocmprobe_standalone CLI11::CLI11)
target_link_libraries(rocmprobe-cmake PRIVATE rocmprobe_probe)
