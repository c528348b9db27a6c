# A program of its own, so that checking a platform compiles little more than the library.
crumple_add_tests(pinned SOURCES commands_test.cpp crossing_test.cpp pinned_hash_test.cpp LINK crumple::crumple crumple_scenes)
if(NOT EMSCRIPTEN)
    target_sources(pinned_tests PRIVATE odd_host_test.cpp)
endif()
target_compile_definitions(pinned_tests PRIVATE CRUMPLE_PLATFORM="${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
