# A game that builds Crumple itself. Configure it with -DCRUMPLE_URL=<a git URL, such as file:///home/me/crumple>.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(crumple GIT_REPOSITORY ${CRUMPLE_URL} GIT_TAG main)
FetchContent_MakeAvailable(crumple)

add_executable(game ../first_crash.cpp)
target_link_libraries(game PRIVATE crumple::crumple)
