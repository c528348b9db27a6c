crumple_add_layer(driver
    SOURCES corridor.cpp driver.cpp fields.cpp lanes.cpp pedals.cpp recovery.cpp route.cpp steering.cpp
    USES core)
crumple_inline_freely(crumple_driver)
