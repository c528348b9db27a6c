crumple_add_layer(driver
    SOURCES driver.cpp fields.cpp pedals.cpp route.cpp steering.cpp
    USES core)
