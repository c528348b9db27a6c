# A whole small game on an installed Crumple. Configure it with -DCMAKE_PREFIX_PATH=<where the package is>.
cmake_minimum_required(VERSION 3.20)
project(demolition LANGUAGES CXX)

find_package(crumple 0.1 REQUIRED COMPONENTS render)

add_executable(demolition main.cpp race.cpp)
target_link_libraries(demolition PRIVATE crumple::crumple crumple::render)
