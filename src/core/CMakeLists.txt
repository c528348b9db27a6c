find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

crumple_add_layer(core
    SOURCES elementary.cpp error.cpp fields.cpp hash.cpp jobs.cpp mass.cpp names.cpp older_libstdcxx.cpp
            simd.cpp state_fields.cpp validate.cpp vector.cpp words.cpp
    PRIVATE hwy::hwy Threads::Threads ${XXHASH_LIBRARY})
target_include_directories(crumple_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
