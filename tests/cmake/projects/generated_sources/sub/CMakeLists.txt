include(../library.cmake)
