set(${NAME} gfx908 CACHE STRING "HIP architectures" FORCE)
