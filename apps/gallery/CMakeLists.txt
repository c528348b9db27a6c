# For `./dev gallery`. It is not installed. Its labels are set in the viewer's font, by the rasteriser that ImGui brings.
add_executable(crumple_gallery main.cpp scenes.cpp sheet.cpp)
crumple_configure(crumple_gallery)
target_compile_options(crumple_gallery PRIVATE ${light_optimisation})
set_target_properties(crumple_gallery PROPERTIES OUTPUT_NAME crumple-gallery)
target_include_directories(crumple_gallery SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR})
target_link_libraries(crumple_gallery PRIVATE crumple_bare_model crumple_crash_test)
target_compile_definitions(crumple_gallery PRIVATE CRUMPLE_DATA_DIR="${CRUMPLE_DATA_DIR}" CRUMPLE_FONT="${CRUMPLE_FONT}")
