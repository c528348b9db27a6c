# What crash and play share with rig.
add_library(crumple_bare_model STATIC bare_model.cpp flags.cpp)
crumple_configure(crumple_bare_model)
target_compile_options(crumple_bare_model PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
target_link_libraries(crumple_bare_model PUBLIC crumple_rig)
