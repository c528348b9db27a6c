# A game that uses an installed Crumple. Configure it with -DCMAKE_PREFIX_PATH=<where the package is>.
cmake_minimum_required(VERSION 3.20)
project(game LANGUAGES C CXX)

find_package(crumple 0.1 REQUIRED)

add_executable(game ../first_crash.cpp)
target_link_libraries(game PRIVATE crumple::crumple)

add_executable(game_in_c ../crash.c)
target_link_libraries(game_in_c PRIVATE crumple::c)
