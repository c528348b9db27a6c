# A game that builds Crumple may use fast maths, which would change results and drop the checks for NaN.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(inherited_options COMPILE_OPTIONS)
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${inherited_options}" MATCHES "-Ofast|-f[a-z-]+-math")
    add_compile_options(-fno-fast-math)
endif()

# How far to optimise code that is not on the path of a step. Kernels and solvers keep the build's own level.
#   moderate: what a game calls, and what reads large files
#   light:    commands, rigging, and code that waits for the GPU
#   minimal:  what only sets up and reports a run. With -O0 the linker would give all code its slow inline functions
#   no:       tests and examples, which spend their time in the library
# Sanitizers take twice as long to compile with any optimisation, which only a fuzzer earns back.
if(MSVC)
    # It has one level for speed.
elseif(CMAKE_CXX_FLAGS MATCHES "-fsanitize=" AND NOT CRUMPLE_BUILD_FUZZERS)
    set(light_optimisation -O0)
    set(minimal_optimisation -O0)
    set(no_optimisation -O0)
elseif(EMSCRIPTEN)
    # A page has to be downloaded.
    set(moderate_optimisation -Os)
    set(light_optimisation -Oz)
    set(minimal_optimisation -Oz)
    set(no_optimisation -O0)
else()
    set(no_optimisation -O0)
    set(moderate_optimisation $<$<CONFIG:Release>:-O2>)
    set(light_optimisation $<$<NOT:$<CONFIG:Debug>>:-O1>)
    set(minimal_optimisation $<$<NOT:$<CONFIG:Debug>>:-Og>)
endif()

# GCC stops inlining once a unit has grown by a share of its size, and then passes small vectors through memory.
function(crumple_inline_freely target)
    target_compile_options(${target} PRIVATE
        $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200 --param=max-inline-insns-single=600>
        $<$<PLATFORM_ID:Emscripten>:-O2>)
endfunction()

# Much of a file's compile time goes into its headers and their templates, which the files of a target share when they
# are compiled as one. A Highway kernel includes itself once for each instruction set, so it stays alone.
function(crumple_compile_together target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${CRUMPLE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
    # Clang's analyzer follows the sources that a file includes only if the file has this in its name.
    set_target_properties(${target} PROPERTIES UNITY_BUILD_FILENAME_PREFIX UnifiedSource)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        file(STRINGS ${source} kernel REGEX "^#define HWY_TARGET_INCLUDE")
        if(kernel)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
            set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS $<$<PLATFORM_ID:Emscripten>:-O3>)
        endif()
    endforeach()
endfunction()

# Flags for every target of the project. A fused multiply-add rounds once where the plain form rounds twice, so
# allowing it would make results depend on the processor.
function(crumple_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise /permissive- /utf-8 /Zc:__cplusplus /bigobj
            $<IF:$<CXX_COMPILER_ID:Clang>,/clang:-ffp-contract=off,/Zc:preprocessor>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX=1)
    else()
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers
            $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # GCC spills wide vectors as if Windows aligned its stack for them.
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move,-mbig-obj)
    elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
        # Notes on how GCC 10 changed the passing of arguments.
        target_compile_options(${target} PRIVATE -Wno-psabi)
    endif()
    # GCC otherwise spends a tenth of its time collecting garbage, to stay in far less memory than a build has.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1500000>)
    target_link_libraries(${target} PRIVATE fmt::fmt)
    crumple_compile_together(${target})
endfunction()

# Inside another project, only what that project links is compiled.
function(crumple_build_on_demand target)
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT CRUMPLE_INSTALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# One folder of src/, as the static library crumple_<name>.
function(crumple_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
    add_library(crumple_${name} STATIC ${arg_SOURCES})
    crumple_configure(crumple_${name})
    crumple_build_on_demand(crumple_${name})
    target_compile_definitions(crumple_${name} PRIVATE $<$<AND:$<BOOL:${MSVC}>,$<BOOL:${CRUMPLE_INSTALL}>>:CRUMPLE_BUILDING_DLL>)
    if(EMSCRIPTEN)
        target_compile_options(crumple_${name} PRIVATE -Os)
        # Only a lack of memory or a host's callback throws through the simulation, and cleaning up after it is bulky.
        if(NOT name MATCHES "^(assets|control|core|io|mcp)$")
            target_compile_options(crumple_${name} PRIVATE -fignore-exceptions)
        endif()
    endif()
    # So that ccache serves other checkouts. Inside a game it would put the game's folder on the include path.
    set_target_properties(crumple_${name} PROPERTIES UNITY_BUILD_RELOCATABLE ${PROJECT_IS_TOP_LEVEL})
    target_include_directories(crumple_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    list(TRANSFORM arg_USES PREPEND crumple_)
    target_link_libraries(crumple_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

# Calls a function of bundle.cmake while a component is installed, into `bundle_folder` and `licence_folder`.
function(crumple_bundle component call)
    if(CRUMPLE_INSTALL_DEPENDENCIES)
        install(CODE "
            set(CRUMPLE_BUNDLE_FOLDER [[${bundle_folder}]])
            set(CRUMPLE_LICENCE_FOLDER [[${licence_folder}]])
            set(CRUMPLE_STRIP [[${CMAKE_STRIP}]])
            set(CRUMPLE_CROSS_ROOTS [[$<$<BOOL:${CMAKE_CROSSCOMPILING}>:${CMAKE_FIND_ROOT_PATH}>]])
            set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])
            include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle.cmake]])
            ${call}" COMPONENT ${component})
    endif()
endfunction()
