find_path(SODIUM_INCLUDE_DIR sodium.h REQUIRED)
find_library(SODIUM_LIBRARY NAMES sodium libsodium REQUIRED)

crumple_add_layer(net
    SOURCES inbound.cpp link.cpp messages.cpp outbound.cpp playback.cpp poses.cpp replica.cpp replicator.cpp
            revision.cpp transfer.cpp
    USES core world
    PRIVATE ${SODIUM_LIBRARY})
target_include_directories(crumple_net SYSTEM PRIVATE ${SODIUM_INCLUDE_DIR})
add_library(crumple::net ALIAS crumple_net)
target_compile_options(crumple_net PRIVATE ${moderate_optimisation})
