find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind 2.4 CONFIG REQUIRED HINTS ${Python_SITELIB})

block()
    # nanobind's own sources are made into a target here, and their warnings are not this project's to mend.
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
    # From Python 3.12 on, one build serves every later version.
    nanobind_add_module(crumple_python STABLE_ABI NB_DOMAIN crumple NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP
        buffers.cpp inputs.cpp layout.cpp module.cpp readings.cpp values.cpp)
endblock()
crumple_configure(crumple_python)
set_target_properties(crumple_python PROPERTIES
    COMPILE_WARNING_AS_ERROR "${CMAKE_COMPILE_WARNING_AS_ERROR}"
    UNITY_BUILD_RELOCATABLE ${PROJECT_IS_TOP_LEVEL} OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/crumple)
target_link_libraries(crumple_python PRIVATE crumple_control crumple_render)
# The process has often loaded the system's C++ library already, which may be older than the compiler's.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ CRUMPLE_HAS_STATIC_RUNTIME)
target_link_options(crumple_python PRIVATE
    $<$<BOOL:${CRUMPLE_HAS_STATIC_RUNTIME}>:-static-libstdc++> LINKER:--exclude-libs,ALL)
# These run once for each call, where the others run for each car.
set_source_files_properties(module.cpp values.cpp PROPERTIES COMPILE_OPTIONS ${light_optimisation})
set_source_files_properties(module.cpp PROPERTIES COMPILE_DEFINITIONS CRUMPLE_VERSION="${PROJECT_VERSION}")

# With these links, the build's folder `python` can go on PYTHONPATH.
file(GLOB package_files LIST_DIRECTORIES false CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} crumple/*)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/crumple)
foreach(file IN LISTS package_files)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${PROJECT_BINARY_DIR}/python/${file} SYMBOLIC)
endforeach()

# A wheel carries its libraries, and a driver that draws where there is no GPU.
if(SKBUILD)
    install(TARGETS crumple_python DESTINATION crumple COMPONENT module)
    # The room for the wheel's search path is made here.
    set_target_properties(crumple_python PROPERTIES
        INSTALL_RPATH "$ORIGIN/lib;${CMAKE_BUILD_RPATH}" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
    set(bundle_folder crumple/lib)
    set(licence_folder crumple/licenses)
    file(REAL_PATH ${WGPU_LIBRARY} vulkan_loader)
    cmake_path(REPLACE_FILENAME vulkan_loader libvulkan.so.1)
    crumple_bundle(module "
        crumple_bundle_for([[$<TARGET_FILE:crumple_python>]] crumple [[$ORIGIN/lib]])
        crumple_bundle_plugin([[${vulkan_loader}]])
        crumple_bundle_licences_of(nanobind ${crumple_header_packages})")
    if(CRUMPLE_LAVAPIPE_MANIFEST)
        crumple_bundle(driver "crumple_bundle_driver([[${CRUMPLE_LAVAPIPE_MANIFEST}]])")
    endif()
endif()
