find_package(CLI11 2.6 REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

add_library(crumple_example_parts STATIC arena.cpp options.cpp udp.cpp)
crumple_configure(crumple_example_parts)
target_include_directories(crumple_example_parts SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(crumple_example_parts PUBLIC crumple::net PRIVATE CLI11::CLI11)
# The time goes into the simulation, and these two headers take long to optimise.
target_compile_options(crumple_example_parts PRIVATE -O0)

foreach(name IN ITEMS derby replicas)
    add_executable(crumple-${name} ${name}.cpp)
    crumple_configure(crumple-${name})
    target_link_libraries(crumple-${name} PRIVATE crumple_example_parts)
endforeach()

add_library(crumple_manual OBJECT manual.cpp)
crumple_configure(crumple_manual)
target_link_libraries(crumple_manual PRIVATE crumple::crumple)
target_compile_options(crumple_manual PRIVATE -O0 -Wno-unused-variable -Wno-unused-but-set-variable)

# These use nothing but what the package installs.
foreach(source IN ITEMS first_crash.cpp own_engine.cpp tutorial/drive.cpp)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    crumple_configure(example_${name})
    target_compile_options(example_${name} PRIVATE -O0)
    target_link_libraries(example_${name} PRIVATE crumple::crumple)
endforeach()

# Their own CMakeLists.txt files build these games on the installed package.
if(CRUMPLE_BUILD_RENDERER)
    add_executable(example_demolition demolition/main.cpp)
    crumple_configure(example_demolition)
    target_compile_options(example_demolition PRIVATE -O0)
    target_link_libraries(example_demolition PRIVATE crumple_demolition crumple::render)

    add_executable(example_game tutorial/game.cpp)
    crumple_configure(example_game)
    target_compile_options(example_game PRIVATE -O0)
    target_link_libraries(example_game PRIVATE crumple::crumple crumple::render)
endif()

enable_language(C)
add_executable(example_crash_c crash.c)
set_target_properties(example_crash_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
# Padding would be a place where C#, Rust and a later release could disagree about a struct.
target_compile_options(example_crash_c PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wstrict-prototypes -Wpadded)
target_link_libraries(example_crash_c PRIVATE crumple::c)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set_target_properties(example_crash_c PROPERTIES LINKER_LANGUAGE CXX) # For the sanitizer's runtime.
endif()

add_subdirectory(bullet)
