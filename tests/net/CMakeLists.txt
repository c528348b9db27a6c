crumple_add_tests(net
    SOURCES guard_test.cpp network.cpp replication_test.cpp
    LINK crumple::net crumple_scenes)
