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
