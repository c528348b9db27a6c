crumple_add_tests(host
    SOURCES ground_test.cpp hosted_test.cpp proxies_test.cpp LINK crumple_scenes PEER_SOURCES bullet_test.cpp)
if(has_peers)
    add_dependencies(host_tests crumple-bullet)
    target_compile_definitions(host_tests PRIVATE CRUMPLE_BULLET="$<TARGET_FILE:crumple-bullet>")
endif()
