# find_package(crumple) defines crumple::crumple and crumple::c, with crumple::net and crumple::render where they were
# installed. Those names are its components. It needs no other package.
include("${CMAKE_CURRENT_LIST_DIR}/library.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/render.cmake" OPTIONAL)

foreach(crumple_component IN LISTS crumple_FIND_COMPONENTS)
    if(TARGET crumple::${crumple_component})
        set(crumple_${crumple_component}_FOUND TRUE)
    elseif(crumple_FIND_REQUIRED_${crumple_component})
        set(crumple_FOUND FALSE)
        set(crumple_NOT_FOUND_MESSAGE "this installation of Crumple has no component '${crumple_component}'")
    endif()
endforeach()
unset(crumple_component)
