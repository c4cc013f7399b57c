include(lists.cmake)
