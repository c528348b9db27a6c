cmake_minimum_required(VERSION 3.20)
project(tutorial LANGUAGES CXX)

find_package(crumple 0.1 REQUIRED COMPONENTS render)

add_executable(drive drive.cpp)
target_link_libraries(drive PRIVATE crumple::crumple)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE crumple::crumple crumple::render)
