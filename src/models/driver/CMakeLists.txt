crumple_add_layer(driver
    SOURCES corridor.cpp dodging.cpp driver.cpp fields.cpp grip.cpp lanes.cpp pedals.cpp recovery.cpp route.cpp
            steering.cpp
    USES core)
crumple_inline_freely(crumple_driver)
