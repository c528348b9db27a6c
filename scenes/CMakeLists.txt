add_library(crumple_scenes STATIC everything.cpp scenes.cpp)
crumple_configure(crumple_scenes)
target_include_directories(crumple_scenes PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(crumple_scenes PUBLIC crumple_rig)
