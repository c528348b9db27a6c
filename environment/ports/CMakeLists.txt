# Builds the libraries that no package has for Windows, ARM64 or WebAssembly. SOURCES holds Debian's source packages,
# and HOST is the toolchain, whose headers suit any platform.
cmake_minimum_required(VERSION 3.25)
project(crumple_ports LANGUAGES C CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_STANDARD 20)

foreach(name IN ITEMS CLI fast_float fmt hwy nlohmann utf8 utf8.h xxhash.h)
    file(COPY ${HOST}/include/${name} DESTINATION ${CMAKE_INSTALL_PREFIX}/include)
endforeach()
install(DIRECTORY ${HOST}/share/cmake/CLI11 ${HOST}/share/cmake/nlohmann_json DESTINATION share/cmake)

add_library(fmt STATIC fmt.cpp)
target_include_directories(fmt PUBLIC $<BUILD_INTERFACE:${CMAKE_INSTALL_PREFIX}/include> $<INSTALL_INTERFACE:include>)
install(TARGETS fmt EXPORT fmt)
install(EXPORT fmt NAMESPACE fmt:: FILE fmt-config.cmake DESTINATION lib/cmake/fmt)

file(GLOB sources ${SOURCES}/libzstd/lib/common/*.c ${SOURCES}/libzstd/lib/*compress/*.c)
add_library(zstd STATIC ${sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0 ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE=)
# A page is downloaded more often than it saves a world.
target_compile_options(zstd PRIVATE $<IF:$<PLATFORM_ID:Emscripten>,-Os -DZSTD_NO_INLINE,-O2>)
install(TARGETS zstd)
install(FILES ${SOURCES}/libzstd/lib/zstd.h ${SOURCES}/libzstd/lib/zstd_errors.h TYPE INCLUDE)
install(FILES ${SOURCES}/libzstd/LICENSE DESTINATION share/licenses/zstd)

# Draco's own build would add its encoders, and take five times as long.
set(draco ${SOURCES}/draco/src/draco)
file(GLOB_RECURSE sources ${draco}/compression/*.cc)
file(GLOB more ${draco}/attributes/*.cc ${draco}/core/*.cc ${draco}/metadata/*.cc ${draco}/point_cloud/point_cloud.cc
               ${draco}/mesh/*corner_table.cc ${draco}/mesh/mesh.cc ${draco}/mesh/mesh_misc_functions.cc)
list(APPEND sources ${more})
list(FILTER sources EXCLUDE REGEX "(_test[a-z_]*|encod[a-z_]*|_tree_[a-z_]*|cycle_timer)\\.cc$")
list(APPEND sources ${draco}/core/encoder_buffer.cc)
add_library(draco STATIC ${sources})
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(draco PRIVATE -Os -ffp-contract=off -w "SHELL:-include cstdint")
target_include_directories(draco PRIVATE ${SOURCES}/draco/src ${CMAKE_INSTALL_PREFIX}/include
                                 INTERFACE $<INSTALL_INTERFACE:include>)
file(WRITE ${CMAKE_INSTALL_PREFIX}/include/draco/draco_features.h "#include <cstdint>\n")
foreach(feature IN ITEMS MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER)
    file(APPEND ${CMAKE_INSTALL_PREFIX}/include/draco/draco_features.h "#define DRACO_${feature}_SUPPORTED\n")
endforeach()
install(TARGETS draco EXPORT draco)
install(EXPORT draco NAMESPACE draco:: FILE draco-config.cmake DESTINATION lib/cmake/draco)
install(DIRECTORY ${draco} TYPE INCLUDE FILES_MATCHING PATTERN *.h)
install(FILES ${SOURCES}/draco/LICENSE DESTINATION share/licenses/draco)

set(meshoptimizer ${SOURCES}/meshoptimizer/src)
add_library(meshoptimizer STATIC ${meshoptimizer}/indexcodec.cpp ${meshoptimizer}/vertexcodec.cpp ${meshoptimizer}/vertexfilter.cpp)
target_compile_options(meshoptimizer PRIVATE -O2 -ffp-contract=off)
target_include_directories(meshoptimizer INTERFACE $<INSTALL_INTERFACE:include>)
install(TARGETS meshoptimizer EXPORT meshoptimizer)
install(EXPORT meshoptimizer NAMESPACE meshoptimizer:: FILE meshoptimizer-config.cmake DESTINATION lib/cmake/meshoptimizer)
install(FILES ${meshoptimizer}/meshoptimizer.h TYPE INCLUDE)
install(FILES ${SOURCES}/meshoptimizer/LICENSE.md DESTINATION share/licenses/meshoptimizer)

# Only the program has scripts.
if(NOT EMSCRIPTEN)
    set(lua ${SOURCES}/lua5.4/src)
    file(GLOB sources ${lua}/*.c)
    list(FILTER sources EXCLUDE REGEX "/luac?\\.c$")
    add_library(lua STATIC ${sources})
    target_compile_options(lua PRIVATE -O2 -ffp-contract=off)
    install(TARGETS lua)
    install(FILES ${lua}/lauxlib.h ${lua}/lua.h ${lua}/lua.hpp ${lua}/luaconf.h ${lua}/lualib.h TYPE INCLUDE)
    install(FILES ${SOURCES}/lua5.4/doc/readme.html DESTINATION share/licenses/lua)
endif()

add_compile_options(-O0 -w)
set(gtest_disable_pthreads ${EMSCRIPTEN} CACHE BOOL "")
add_subdirectory(${SOURCES}/googletest googletest)
