find_package(meshoptimizer 1.0 REQUIRED)
# wgpu-native has no CMake package.
find_path(WGPU_INCLUDE_DIR wgpu.h PATH_SUFFIXES webgpu REQUIRED)
find_library(WGPU_LIBRARY wgpu_native REQUIRED)
add_library(wgpu::native SHARED IMPORTED)
set_target_properties(wgpu::native PROPERTIES
    IMPORTED_LOCATION ${WGPU_LIBRARY} IMPORTED_NO_SONAME ON INTERFACE_INCLUDE_DIRECTORIES ${WGPU_INCLUDE_DIR})

find_file(CRUMPLE_LAVAPIPE_MANIFEST NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
    PATH_SUFFIXES share/vulkan/icd.d DOC "The software Vulkan driver to use where there is no GPU")

# The shaders become one string. Editing one configures again, so the header exists before any build or lint.
set(CRUMPLE_WGSL "")
foreach(name frame sky shadow occlusion paving material wear lattice mesh marks)
    set(shader ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${name}.wgsl)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
    file(READ ${shader} text)
    string(APPEND CRUMPLE_WGSL "${text}")
endforeach()
file(CONFIGURE OUTPUT generated/wgsl.inc CONTENT "R\"wgsl(@CRUMPLE_WGSL@)wgsl\"\n" @ONLY)

crumple_add_layer(render
    SOURCES adapter.cpp camera.cpp canvas.cpp draw_list.cpp drawables.cpp gpu.cpp instances.cpp lattices.cpp
            materials.cpp model_check.cpp offscreen.cpp passes.cpp pipelines.cpp renderer.cpp
            simplification.cpp window.cpp
    USES core assets deform world
    PRIVATE meshoptimizer::meshoptimizer wgpu::native)
add_library(crumple::render ALIAS crumple_render)
target_include_directories(crumple_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
if(CRUMPLE_LAVAPIPE_MANIFEST)
    target_compile_definitions(crumple_render PRIVATE CRUMPLE_LAVAPIPE_MANIFEST="${CRUMPLE_LAVAPIPE_MANIFEST}")
endif()
target_compile_options(crumple_render PRIVATE ${light_optimisation})
