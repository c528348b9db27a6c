# The page's module also holds the levels and the effects of the programs, which the package does without.
list(APPEND borrowed crash/course.cpp crash/rigs.cpp effects/particles.cpp effects/scenery.cpp
     play/playground.cpp play/trails.cpp)
list(TRANSFORM borrowed PREPEND ${PROJECT_SOURCE_DIR}/apps/)
add_library(crumple_page_levels STATIC ${borrowed})
add_library(crumple_page_stage OBJECT stage.cpp)
foreach(target IN ITEMS crumple_page_levels crumple_page_stage)
    crumple_configure(${target})
    target_compile_options(${target} PRIVATE ${moderate_optimisation})
endforeach()
target_link_libraries(crumple_page_levels PUBLIC crumple_c crumple_scenes)
target_link_libraries(crumple_page_stage PUBLIC crumple_page_levels)

crumple_add_wasm_module(crumple_page_module
    stage_crash_tests stage_choose_car stage_open stage_drive stage_leave_marks stage_cut_marks stage_marks)
target_link_libraries(crumple_page_module PRIVATE crumple_page_stage)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* ${PROJECT_SOURCE_DIR}/bindings/js/src/*.ts)
add_custom_command(OUTPUT site/index.html
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mts ${CMAKE_CURRENT_BINARY_DIR}
    DEPENDS crumple_page_module ${sources} bundle.mts
    COMMENT "Bundling the page")
add_custom_target(crumple_page ALL DEPENDS site/index.html)
