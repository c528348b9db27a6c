get_target_property(tarball crumple_js TARBALL)
add_custom_target(web_tests DEPENDS crumple_js crumple_page)

# The test web.<name>. All but those of the page import `crumple` from its tarball, in a folder outside the checkout.
function(crumple_add_web_test name)
    add_test(NAME web.${name} COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.mts)
    set_property(TEST web.${name} PROPERTY ENVIRONMENT
        CRUMPLE_TARBALL=${tarball} CRUMPLE_SITE=${PROJECT_BINARY_DIR}/web/site CRUMPLE_DATA_DIR=${CRUMPLE_DATA_DIR}
        CRUMPLE_SCREENSHOTS=${PROJECT_BINARY_DIR}/screenshots)
endfunction()

set(from_tarball --import ${CMAKE_CURRENT_SOURCE_DIR}/install.mts)
foreach(name IN ITEMS browser files generated package real_models three world)
    crumple_add_web_test(${name} ${from_tarball})
endforeach()
# The compiler works in turn with the test, so that a busy machine does not find it behind.
crumple_add_web_test(memory ${from_tarball} --expose-gc --no-concurrent-recompilation --min-semi-space-size=64)
crumple_add_web_test(page)
set_tests_properties(web.real_models PROPERTIES LABELS real-data SKIP_RETURN_CODE 77)
