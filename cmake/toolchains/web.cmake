file(GLOB emscripten $ENV{CRUMPLE_TOOLCHAIN}/apart/web/lib/emscripten-*)
set(CMAKE_CROSSCOMPILING_EMULATOR $ENV{CRUMPLE_TOOLCHAIN}/apart/web/bin/node)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

set(port web)
include(${CMAKE_CURRENT_LIST_DIR}/roots.cmake)

set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fwasm-exceptions")
# It expects Binaryen 123, and all that it asks for is in 121.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wno-version-check)
