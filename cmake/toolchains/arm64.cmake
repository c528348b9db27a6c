set(port arm64)
include(${CMAKE_CURRENT_LIST_DIR}/roots.cmake)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER ${apart}/arm64/bin/aarch64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${apart}/arm64/bin/aarch64-conda-linux-gnu-g++)

file(GLOB runtime ${apart}/arm64/lib/gcc/aarch64-conda-linux-gnu/*)
set(CMAKE_BUILD_RPATH ${apart}/arm64-codecs/lib ${runtime})
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L ${apart}/arm64/aarch64-conda-linux-gnu/sysroot)
