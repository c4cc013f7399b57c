include(sources.cmake)
include(CheckLinkerFlag)

find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
# Static libraries are preferred: the command can then be copied to any machine, and starts sooner.
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)
find_package(ZLIB REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY NAMES libzstd.a zstd REQUIRED)
find_library(LIBLZMA_LIBRARY NAMES liblzma.a lzma REQUIRED)
find_package(LibLZMA REQUIRED)
find_library(BZIP2_LIBRARY_RELEASE NAMES libbz2.a bz2 REQUIRED)
find_path(BZIP2_INCLUDE_DIR bzlib.h REQUIRED)
find_library(LibArchive_LIBRARY NAMES libarchive.a archive REQUIRED)
find_package(LibArchive 3.3 REQUIRED)
find_package(Threads REQUIRED)

set(codec_libraries "${ZSTD_LIBRARY}" "${LIBLZMA_LIBRARY}" "${BZIP2_LIBRARY_RELEASE}" ZLIB::ZLIB)
# A static libarchive's zip reader needs whichever of these it was built with. The linker takes nothing from the others.
set(archive_libraries LibArchive::LibArchive)
if(LibArchive_LIBRARY MATCHES "[.]a$")
  foreach(name IN ITEMS nettle crypto iconv)
    find_library(ROCMPROBE_${name}_LIBRARY NAMES lib${name}.a)
    if(ROCMPROBE_${name}_LIBRARY)
      list(APPEND archive_libraries "${ROCMPROBE_${name}_LIBRARY}")
    endif()
  endforeach()
endif()

# With a section for each function, each program drops the shared code that it does not call.
add_compile_options(-ffunction-sections -Wall -Wextra -Wconversion $<$<BOOL:${ROCMPROBE_WERROR}>:-Werror>)

# Object libraries, since the shared code calls readers and decoders that each program supplies.
add_library(rocmprobe_shared OBJECT ${shared_sources} ${shared_audit_sources})
target_include_directories(rocmprobe_shared PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(rocmprobe_shared PUBLIC ${CMAKE_DL_LIBS})
# GCC 8, which RHEL 8 has, keeps std::filesystem in a library of its own.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 9)
  target_link_libraries(rocmprobe_shared PUBLIC stdc++fs)
endif()

set(app_sources ${command_sources})
list(FILTER app_sources INCLUDE REGEX "^apps/")
list(REMOVE_ITEM command_sources ${app_sources})
add_library(rocmprobe_command OBJECT ${command_sources})
target_compile_definitions(rocmprobe_command PUBLIC ROCMPROBE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rocmprobe_command PUBLIC rocmprobe_shared
                      PRIVATE nlohmann_json::nlohmann_json ${archive_libraries} ${codec_libraries} Threads::Threads)
target_include_directories(rocmprobe_command SYSTEM PRIVATE "${ZSTD_INCLUDE_DIR}" "${LIBLZMA_INCLUDE_DIR}"
                                                            "${BZIP2_INCLUDE_DIR}")

# All of the command but its app. The tests link it too.
add_library(rocmprobe_library STATIC)
target_link_libraries(rocmprobe_library PUBLIC rocmprobe_shared rocmprobe_command)

add_executable(rocmprobe ${app_sources})
target_link_libraries(rocmprobe PRIVATE rocmprobe_library CLI11::CLI11)
add_executable(rocmprobe-cmake ${helper_sources} ${helper_audit_sources})
target_link_libraries(rocmprobe-cmake PRIVATE rocmprobe_shared)
set_target_properties(rocmprobe rocmprobe-cmake PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Most of the compile time goes to the standard headers. Tools that read compile_commands.json need separate files.
if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
  set_target_properties(rocmprobe_shared rocmprobe_command rocmprobe rocmprobe-cmake
                        PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
endif()

# Loading libstdc++ takes longer than a whole `get`. glibc stays dynamic: a fully static program crashes loading HIP.
set(quick_start -static-libstdc++ -static-libgcc -Wl,--gc-sections)
check_linker_flag(CXX "${quick_start}" ROCMPROBE_STATIC_CXX_RUNTIME)
if(ROCMPROBE_STATIC_CXX_RUNTIME AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
  target_link_options(rocmprobe PRIVATE ${quick_start})
  target_link_options(rocmprobe-cmake PRIVATE ${quick_start})
endif()
