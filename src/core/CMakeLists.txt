find_package(Threads REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

crumple_add_layer(core
    SOURCES base64.cpp cbor.cpp compression.cpp elementary.cpp error.cpp fields.cpp file.cpp hash.cpp interruption.cpp
            jobs.cpp mass.cpp names.cpp older_libstdcxx.cpp packing.cpp paths.cpp proximity.cpp simd.cpp
            confinement.cpp csv.cpp file_writing.cpp input_watch.cpp output_guard.cpp spool.cpp
            state_fields.cpp validate.cpp vector.cpp
    PRIVATE hwy::hwy Threads::Threads ${XXHASH_LIBRARY} ${ZSTD_LIBRARY})
target_include_directories(crumple_core SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
