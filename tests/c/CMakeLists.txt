# MSVC's library also exports the C++ interface, which would clash with the one that these tests link.
if(MSVC)
    set(library crumple_c_calls)
else()
    set(library crumple::c)
endif()
crumple_add_tests(c SOURCES calls_test.cpp game_test.cpp hosts_test.cpp refusals_test.cpp LINK ${library} crumple::crumple)
