# Every source file, and the program that links it. Both builds read this: ours, and that of a project that vendors
# rocmprobe and compiles the CMake helper while it configures. Files are compiled several to a translation unit, so
# names in anonymous namespaces must differ between them. Set sources_are_for_windows to get that system's.

# Adds <folder>/<name>.cpp to the list for each further argument.
macro(_rocmprobe_list list_name folder)
  foreach(name IN ITEMS ${ARGN})
    list(APPEND ${list_name} ${folder}/${name}.cpp)
  endforeach()
endmacro()

# For both programs. These and the helper's may use only the C++17 standard library and libc.
set(shared_sources "")
_rocmprobe_list(shared_sources core arch arch_table decode finding library_table os pins releases target_id
                target_list text version version_spec)
_rocmprobe_list(shared_sources host build_frontend cleanup console fault file_search glob machine path process
                text_files)
if(sources_are_for_windows)
  set(system host/windows)
  _rocmprobe_list(shared_sources ${system} only_linux system)
else()
  set(system host/posix)
  _rocmprobe_list(shared_sources ${system} children descriptors file_details folder_locks keeper resolve supervise)
endif()
_rocmprobe_list(shared_sources ${system} cleanup clock console environment files glob library process process_table)
_rocmprobe_list(shared_sources machine keys options runtime_check survey)
_rocmprobe_list(shared_sources machine/devices access device discover hip_info hip_runtime kfd kfd_gaps kfd_node
                masks modes overrides pci_bus rocminfo rocminfo_errors runtime_list saved_output visibility
                windows_runtime wsl)
_rocmprobe_list(shared_sources machine/install layout libraries other_installs package_records programs runtime_files
                search search_steps toolchain torch_build version_files version_text versions)
_rocmprobe_list(shared_sources build/targets compiler_errors compiler_gate gate keys other_tools request version_gate)
_rocmprobe_list(shared_sources requirements check gpu library torch)
_rocmprobe_list(shared_sources requirements/lease claims ctest_resources lease queue steady_indices)
_rocmprobe_list(shared_sources commands check gpu_test policy)
_rocmprobe_list(shared_sources report ci_log cmake findings_markdown findings_text)
_rocmprobe_list(shared_sources apps/common say)

# For both programs too, but a vendored helper needs them only once it audits, launches or is asked about a library.
set(shared_audit_sources "")
_rocmprobe_list(shared_audit_sources core arch_names hip_abi load_rules package_names rocm_in_name)
_rocmprobe_list(shared_audit_sources host demangle)
_rocmprobe_list(shared_audit_sources ${system} input_file)
_rocmprobe_list(shared_audit_sources machine/devices atomics)
_rocmprobe_list(shared_audit_sources bytes input span stores unpacked)
_rocmprobe_list(shared_audit_sources formats contents table)
_rocmprobe_list(shared_audit_sources formats/containers ar compressed disk_images)
_rocmprobe_list(shared_audit_sources formats/gpu_code aks2 bitcode bundle code_object kpack message_pack
                offload_binary spirv tensile_index)
_rocmprobe_list(shared_audit_sources formats/host_code call_sites coff coff_file dynamic dynamic_section elf elf_file
                embedded_code hip_links host_binary kernels loader_cache object_file pe_links registrations)
_rocmprobe_list(shared_audit_sources artifacts file_names folder images inventory kernel_folder kpack_links overlay
                recognise tree tree_kernel_folders walk)
_rocmprobe_list(shared_audit_sources artifacts/process dll_folders installed_files installed_kernel_folder
                library_paths loader process runtime_version search_rules)
_rocmprobe_list(shared_audit_sources coverage device_fit fit folder_fit gpu_usage gpu_verdicts holding installed_kpack
                library_roles loading native pools runtime units verdict workaround)
_rocmprobe_list(shared_audit_sources coverage/audit absent_folders audit baseline compared_files empty_variants
                folder_losses leftovers links losses packages pairing unpacked_copies)
_rocmprobe_list(shared_audit_sources coverage/findings code devices kernel_folders kernels kpack lacks loading pools
                rebuild_advice)
_rocmprobe_list(shared_audit_sources coverage/libs library_service)
_rocmprobe_list(shared_audit_sources machine/devices launch launch_child)
_rocmprobe_list(shared_audit_sources requirements launch)
_rocmprobe_list(shared_audit_sources commands audit library_gate libs)
_rocmprobe_list(shared_audit_sources report audit_groups audit_text table)

# Only for the CMake helper.
set(helper_sources "")
_rocmprobe_list(helper_sources machine/install build_paths upgrades)
_rocmprobe_list(helper_sources build/settings cmake_run history list_file reading remembering writers)
_rocmprobe_list(helper_sources build/project arch_flags compiles covering device_links differences directories doubts
                genex host_code late_lists usage verdict watch)
_rocmprobe_list(helper_sources build/targets filter)
_rocmprobe_list(helper_sources commands filter find_package one_install project verify watch)
_rocmprobe_list(helper_sources report headers)
_rocmprobe_list(helper_sources apps/rocmprobe-cmake find_reply helper project_reply protocol replies settings_reply
                targets_reply test_step)

# Only for the CMake helper, once it audits.
set(helper_audit_sources "")
_rocmprobe_list(helper_audit_sources bytes loaded_codecs)
_rocmprobe_list(helper_audit_sources apps/rocmprobe-cmake build_steps main one_core unsupported_formats)

# In place of that, until it does.
set(helper_start_sources "")
_rocmprobe_list(helper_start_sources apps/rocmprobe-cmake main_without_audit)

# Only for the command.
set(command_sources "")
_rocmprobe_list(command_sources host parallel)
_rocmprobe_list(command_sources ${system} locale)
_rocmprobe_list(command_sources machine system)
_rocmprobe_list(command_sources formats/containers rpm)
_rocmprobe_list(command_sources formats/host_code dynamic_symbols)
_rocmprobe_list(command_sources artifacts/process dll_failures load_failures run_time_loads)
_rocmprobe_list(command_sources artifacts/python environment interpreter package_files package_starts packages pip_sdk
                search_path)
_rocmprobe_list(command_sources artifacts/starts folder_starts path_reading starting_points)
_rocmprobe_list(command_sources coverage/runs failure_findings hip_to_load launches library_results link_findings
                loose_code runs start_verdicts users_fixes)
_rocmprobe_list(command_sources commands archs report runs targets values)
_rocmprobe_list(command_sources report library_details make markdown runs_summary runs_text shell text)
_rocmprobe_list(command_sources adapters archives codecs image json libarchive no_decryption)
_rocmprobe_list(command_sources apps/rocmprobe answers command_line main progress_line)
