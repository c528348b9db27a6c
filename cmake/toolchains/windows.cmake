set(port windows)
include(${CMAKE_CURRENT_LIST_DIR}/roots.cmake)

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER ${apart}/windows/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${apart}/windows/bin/x86_64-w64-mingw32-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Windows has none of GCC's libraries.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
