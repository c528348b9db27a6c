find_package(libjpeg-turbo 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(WebP REQUIRED)

crumple_add_layer(assets
    SOURCES baking.cpp fields.cpp image.cpp merging.cpp
    USES core
    PRIVATE libjpeg-turbo::turbojpeg PNG::PNG WebP::webpdecoder)
