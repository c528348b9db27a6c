crumple_add_tests(inputs
    SOURCES limits_test.cpp spellings_test.cpp stored_test.cpp ../control/driver.cpp ../support/allocations.cpp
    LINK crumple::crumple $<TARGET_NAME_IF_EXISTS:crumple_lua>)
