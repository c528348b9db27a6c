crumple_add_layer(core
    SOURCES elementary.cpp error.cpp fields.cpp hash.cpp jobs.cpp mass.cpp names.cpp simd.cpp state_fields.cpp
            validate.cpp vec.cpp vector.cpp words.cpp
    USES platform
    PRIVATE crumple_highway crumple_xxhash $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
