# Where ./dev has put the compiler and the libraries for the platform named `port`. Nothing else is searched.
set(apart $ENV{CRUMPLE_TOOLCHAIN}/apart)
set(CMAKE_FIND_ROOT_PATH ${apart}/${port}-ports ${apart}/${port}-codecs ${apart}/${port}-codecs/Library)
set(CMAKE_PREFIX_PATH ${CMAKE_FIND_ROOT_PATH})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
