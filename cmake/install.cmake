# What `cmake --install` writes: a folder that works wherever it is put. docs/embedding.md lists its components.
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Where libraries are installed, under the prefix")
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/crumple)
if(WIN32)
    set(bundle_folder ${CMAKE_INSTALL_BINDIR})
    set(shared_library_folder ${CMAKE_INSTALL_BINDIR})
else()
    set(bundle_folder ${CMAKE_INSTALL_LIBDIR}/crumple)
    set(shared_library_folder ${CMAKE_INSTALL_LIBDIR})
endif()
set(licence_folder ${CMAKE_INSTALL_DATADIR}/licenses/crumple)
file(RELATIVE_PATH programs_to_bundle /${CMAKE_INSTALL_BINDIR} /${bundle_folder})
string(REGEX REPLACE "[^/]+" .. pkgconfig_to_prefix ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_target(crumple_package)

function(crumple_install_binary target component folder search_path)
    add_dependencies(crumple_package ${target})
    install(TARGETS ${target} ${ARGN} COMPONENT ${component})
    if(LINUX)
        # One search path serves both trees, and bundling cuts it short. Left to change it, CMake would pad the build's
        # with empty entries, which mean the working folder.
        set_target_properties(${target} PROPERTIES
            INSTALL_RPATH "${search_path};${CMAKE_BUILD_RPATH}" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
    endif()
    list(JOIN search_path ":" search_path)
    crumple_bundle(${component} "crumple_bundle_for([[$<TARGET_FILE:${target}>]] [[${folder}]] [[${search_path}]])")
endfunction()

# As crumple::<name>, and for pkg-config under the name of its file, with dashes.
function(crumple_install_library target name component description)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    crumple_install_binary(${target} ${component} ${shared_library_folder} "$ORIGIN;$ORIGIN/crumple" EXPORT ${component})
    target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

    get_target_property(library ${target} OUTPUT_NAME)
    string(REPLACE _ - module ${library})
    set(requires "${ARGN}")
    if(CRUMPLE_INSTALL_DEPENDENCIES AND LINUX)
        set(rpath " -Wl,-rpath,\${libdir}")
    endif()
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/crumple.pc.in pkgconfig/${module}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${module}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT ${component})
endfunction()

# The libraries that simulate

crumple_install_library(crumple_shared crumple library "Vehicles that drive, float, fly and crash")
crumple_install_library(crumple_c c library "Crumple for C, and for any language that can call it")
crumple_bundle(library "crumple_bundle_licences_of(${crumple_header_packages})")
if(CMAKE_CROSSCOMPILING)
    # Of the libraries that environment/ports has built, which are compiled in.
    list(GET CMAKE_FIND_ROOT_PATH 0 ports)
    install(DIRECTORY ${ports}/share/licenses/ DESTINATION ${licence_folder} COMPONENT library OPTIONAL)
endif()
if(CRUMPLE_BUILD_NET)
    add_library(crumple_net_shared INTERFACE)
    target_link_libraries(crumple_net_shared INTERFACE crumple_shared)
    set_target_properties(crumple_net_shared PROPERTIES EXPORT_NAME net)
    install(TARGETS crumple_net_shared EXPORT library)
endif()

install(DIRECTORY include/crumple DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT library)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/crumple OPTIONAL COMPONENT library)
install(FILES LICENSE DESTINATION ${licence_folder} COMPONENT library)

write_basic_package_version_file(crumple-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT library NAMESPACE crumple:: DESTINATION ${package_folder} COMPONENT library)
install(FILES cmake/crumple-config.cmake ${PROJECT_BINARY_DIR}/crumple-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

# Pictures

if(CRUMPLE_BUILD_RENDERER)
    crumple_install_library(crumple_render_shared render render "Pictures of Crumple's worlds" crumple)
    install(EXPORT render NAMESPACE crumple:: DESTINATION ${package_folder} COMPONENT render)
    # wgpu opens the Vulkan loader by name, so nothing links it.
    cmake_path(REPLACE_FILENAME WGPU_LIBRARY libvulkan.so.1 OUTPUT_VARIABLE vulkan_loader)
    crumple_bundle(render "crumple_bundle_plugin([[${vulkan_loader}]])")
    if(CRUMPLE_LAVAPIPE_MANIFEST)
        crumple_bundle(driver "crumple_bundle_driver([[${CRUMPLE_LAVAPIPE_MANIFEST}]])")
    endif()
endif()

# The programs

if(CRUMPLE_BUILD_PROGRAM)
    get_target_property(programs crumple_programs MANUALLY_ADDED_DEPENDENCIES)
    list(APPEND programs crumple_program)
    list(FILTER programs EXCLUDE REGEX NOTFOUND)
    list(REMOVE_DUPLICATES programs)
    foreach(program IN LISTS programs)
        crumple_install_binary(${program} programs ${CMAKE_INSTALL_BINDIR}
                               "$ORIGIN/${programs_to_bundle};$ORIGIN/${programs_to_bundle}/runtime")
    endforeach()
    crumple_bundle(programs "crumple_bundle_licences_of(cli11)")
    if(CRUMPLE_BUILD_VIEWER AND CRUMPLE_FONT)
        install(FILES ${CRUMPLE_FONT} DESTINATION share/crumple RENAME viewer.ttf COMPONENT programs)
        crumple_bundle(programs "crumple_bundle_licences_of(font-ttf-ubuntu)")
    endif()
endif()

install(FILES README.md TYPE DOC COMPONENT manual)
install(DIRECTORY docs examples samples TYPE DOC COMPONENT manual PATTERN __pycache__ EXCLUDE
        PATTERN node_modules EXCLUDE)
