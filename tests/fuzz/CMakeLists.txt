# Models, shapes and tyre files need no world, so their fuzzers build sooner and run faster without one.
add_library(fuzz_assets STATIC asset_harnesses.cpp harness.cpp shape_harnesses.cpp)
target_link_libraries(fuzz_assets PUBLIC test_support crumple_assets crumple_physics)
add_library(fuzz_worlds STATIC command_harnesses.cpp stage.cpp state_harnesses.cpp)
target_link_libraries(fuzz_worlds PUBLIC fuzz_assets crumple::crumple crumple::net crumple_mcp)
add_library(fuzz_mutation STATIC mutation.cpp)
target_link_libraries(fuzz_mutation PUBLIC fuzz_assets)
foreach(target fuzz_assets fuzz_worlds)
    crumple_configure(${target})
    target_compile_options(${target} PRIVATE -O0)
endforeach()
crumple_configure(fuzz_mutation)

crumple_add_tests(fuzz SOURCES seeds_test.cpp LINK fuzz_mutation fuzz_worlds)

if(NOT CRUMPLE_BUILD_FUZZERS)
    # The linter still needs to know how it compiles.
    add_library(fuzz_entry OBJECT EXCLUDE_FROM_ALL entry.cpp)
    crumple_configure(fuzz_entry)
    target_compile_definitions(fuzz_entry PRIVATE CRUMPLE_HARNESS=obj_harness)
    target_link_libraries(fuzz_entry PRIVATE fuzz_mutation)
    return()
endif()

target_compile_options(fuzz_mutation PRIVATE -fno-sanitize=all)

function(crumple_add_fuzzers library)
    foreach(name IN LISTS ARGN)
        add_executable(fuzz_${name} EXCLUDE_FROM_ALL entry.cpp)
        crumple_configure(fuzz_${name})
        target_compile_definitions(fuzz_${name} PRIVATE CRUMPLE_HARNESS=${name}_harness)
        target_compile_options(fuzz_${name} PRIVATE -O0)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        target_link_libraries(fuzz_${name} PRIVATE fuzz_mutation ${library})
    endforeach()
endfunction()

crumple_add_fuzzers(fuzz_assets gltf hull mesh obj stl tire)
crumple_add_fuzzers(fuzz_worlds commands log mcp net world)
