if(has_peers)
    include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)
endif()
crumple_add_tests(collision
    SOURCES box_tree_test.cpp manifold_test.cpp shape_cast_test.cpp
    LINK crumple_collision
    PEER_SOURCES convex_test.cpp hull_test.cpp random_pairs_test.cpp triangles_test.cpp
    PEERS Jolt::Jolt)
