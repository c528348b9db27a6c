find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

add_executable(crumple-bullet hosted.cpp level.cpp main.cpp proxies.cpp)
crumple_configure(crumple-bullet)
target_compile_options(crumple-bullet PRIVATE -O0)
target_link_libraries(crumple-bullet PRIVATE crumple::crumple PkgConfig::bullet)
