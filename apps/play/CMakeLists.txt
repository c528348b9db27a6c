function(crumple_configure_viewer target)
    crumple_configure(${target})
    # The time goes into drawing and stepping, and this compiles in half the time.
    target_compile_options(${target} PRIVATE ${light_optimisation})
endfunction()

add_library(crumple_play_options STATIC options.cpp)
crumple_configure_viewer(crumple_play_options)
target_link_libraries(crumple_play_options PUBLIC crumple_io)
target_link_libraries(crumple_program PRIVATE crumple_play_options)

if(NOT CRUMPLE_BUILD_VIEWER)
    return()
endif()

find_package(SDL3 3.2 REQUIRED)
# Their CMake packages ask for SDL 2, GLFW and Vulkan, for back ends that are not used here.
find_path(IMGUI_INCLUDE_DIR imgui.h REQUIRED)
find_path(IMPLOT_INCLUDE_DIR implot.h REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)
find_library(IMPLOT_LIBRARY implot REQUIRED)
find_file(CRUMPLE_FONT Ubuntu-M.ttf PATH_SUFFIXES fonts share/fonts/truetype/ubuntu
          DOC "The viewer's font. Without it, ImGui's own is used")

# All that needs no window.
add_library(crumple_play STATIC
    cameras.cpp controls.cpp game.cpp game_vehicle.cpp handling.cpp level.cpp overlays.cpp
    playground.cpp sound.cpp timeline.cpp trails.cpp tuning.cpp)
crumple_configure_viewer(crumple_play)
target_link_libraries(crumple_play PUBLIC
    crumple::crumple crumple_bare_model crumple_demolition crumple_effects crumple_lua crumple_play_options crumple_scenes)

add_library(crumple_play_devices STATIC window/input.cpp window/speaker.cpp)
crumple_configure_viewer(crumple_play_devices)
target_link_libraries(crumple_play_devices PUBLIC crumple_play SDL3::SDL3)

add_executable(crumple_viewer
    ../pictures.cpp ../program.cpp window/bars.cpp window/debug_draw.cpp window/gui.cpp window/instruments.cpp
    window/main.cpp window/messages.cpp window/plots.cpp window/tuning_panel.cpp window/viewer.cpp)
crumple_configure_viewer(crumple_viewer)
set_target_properties(crumple_viewer PROPERTIES OUTPUT_NAME crumple-play)
target_include_directories(crumple_viewer SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR} ${IMPLOT_INCLUDE_DIR})
# ImGui's library brings SDL 2 with it, whose functions have the same names. SDL 3 has to come first.
target_link_libraries(crumple_viewer PRIVATE
    SDL3::SDL3 crumple_play_devices crumple::render ${IMPLOT_LIBRARY} ${IMGUI_LIBRARY})
target_compile_definitions(crumple_viewer PRIVATE CRUMPLE_FONT="${CRUMPLE_FONT}")
add_dependencies(crumple_programs crumple_viewer)
