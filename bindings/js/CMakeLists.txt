set(node ${CMAKE_CROSSCOMPILING_EMULATOR})

add_library(crumple_js_codecs OBJECT codecs.cpp)
crumple_configure(crumple_js_codecs)
target_compile_options(crumple_js_codecs PRIVATE ${light_optimisation} -Wno-dollar-in-identifier-extension)
target_link_libraries(crumple_js_codecs PUBLIC crumple_c)

# core.js and core.wasm in the present build folder, with the C interface and the functions that are named.
function(crumple_add_wasm_module target)
    get_target_property(functions crumple_c FUNCTIONS)
    list(APPEND functions malloc free ${ARGN})
    list(JOIN functions ",_" exports)
    add_executable(${target})
    target_link_libraries(${target} PRIVATE crumple_js_codecs)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME core RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    # src/runtime.ts fetches the module, so the glue needs nothing of Node, which would trouble bundlers. A BigInt for
    # each handle would be garbage, so 64 bits pass as two numbers.
    target_link_options(${target} PRIVATE -Os --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sWASM_BIGINT=0
        -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0
        -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,HEAP32,HEAPF32
        -sEXPORTED_FUNCTIONS=_${exports})
endfunction()

crumple_add_wasm_module(crumple_js_module)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts)
set(tarball ${CMAKE_CURRENT_BINARY_DIR}/crumple-${PROJECT_VERSION}.tgz)
add_custom_command(OUTPUT ${tarball}
    COMMAND ${node} ${CMAKE_CURRENT_SOURCE_DIR}/tools/pack.mts ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_VERSION}
    DEPENDS crumple_js_module ${sources} package.json README.md tsconfig.json tools/pack.mts tools/licences.mts
    COMMENT "Packing crumple-${PROJECT_VERSION}.tgz")
add_custom_target(crumple_js ALL DEPENDS ${tarball})
set_target_properties(crumple_js PROPERTIES TARBALL ${tarball})
