# Part of ./dev: the builds for Windows, ARM64 and WebAssembly. docs/platforms.md describes them.
# shellcheck shell=bash disable=SC2154 # ./dev sets root, toolchain and jobs.

# Installs a Debian package unless its program is on PATH, as in: need_debian wine wine wine64
need_debian() {
    local as_root=()
    type -P "$1" >/dev/null && return
    ((EUID == 0)) || as_root=(sudo --non-interactive)
    say "installing from Debian: ${*:2}"
    {
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes -qq --no-install-recommends "${@:2}"
    } >/dev/null || fail "there is no $1, and it could not be installed; as root, run: apt-get install ${*:2}"
}

# Unpacks Debian's source packages, from the system's mirrors. Apt gets lists of its own, and so needs no root.
fetch_sources() {
    local name folder=$toolchain/apart/sources
    local apt=(apt-get -qq -o "Dir::State::Lists=$folder/apt" -o "Dir::Cache=$folder/apt" -o APT::Sandbox::User=root
        -o "Dir::Etc::SourceList=$folder/sources.list" -o "Dir::Etc::SourceParts=$folder/apt/partial")
    [[ -f $folder/installed && $(<"$folder/installed") == "$*" ]] && return
    type -P apt-get >/dev/null || fail "the sources of $* come from Debian's packages, and there is no apt-get"
    say "fetching Debian's sources: $*"
    rm -rf "$folder"
    mkdir -p "$folder/apt/partial"
    # shellcheck disable=SC2016 # These are apt's variables.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        grep -E "^\S+ \S+ $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)(-security)? \w+$" |
        sort -u >"$folder/sources.list"
    "${apt[@]}" update >&2
    (cd "$folder" && "${apt[@]}" source --download-only "$@" >&2) || fail "Debian's sources of $* could not be fetched"
    for name in "$@"; do
        mkdir "$folder/$name"
        tar --extract --strip-components=1 --directory "$folder/$name" --file "$folder/$name"_*.orig.tar.?z
    done
    echo "$*" >"$folder/installed"
}

build_port_libraries() {
    local prefix=$toolchain/apart/$1-ports work=$root/build/$1-ports recipe
    recipe=$(cat "$root"/environment/{build.txt,"$1.txt",ports/*} "$root/cmake/toolchains/$1.cmake" | cksum)
    [[ -f $prefix/installed && $(<"$prefix/installed") == "$recipe" ]] && return
    fetch_sources draco googletest libzstd lua5.4 meshoptimizer
    say "building the libraries for $1"
    rm -rf "$prefix" "$work"
    tool cmake -S "$root/environment/ports" -B "$work" -G Ninja --toolchain "$root/cmake/toolchains/$1.cmake" \
        --install-prefix "$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release -Wno-deprecated \
        -DSOURCES="$toolchain/apart/sources" -DHOST="$toolchain" >/dev/null
    tool cmake --build "$work" --parallel "$jobs" --target install >"$work/log" || fail "$(<"$work/log")"
    rm -rf "$work"
    echo "$recipe" >"$prefix/installed"
}

set_up_port() {
    setup build
    setup_apart "$1" "$1"
    case $1 in
    windows) setup_apart windows-codecs codecs --platform win-64 --no-deps ;;
    arm64) setup_apart arm64-codecs codecs --platform linux-aarch64 --no-deps ;;
    web)
        setup_apart binaryen binaryen
        set_up_npm
        ;;
    esac
    build_port_libraries "$1"
}

# Compiles targets for a platform, in build/PLATFORM.
build_for() {
    set_up_port "$1"
    [[ $root/build/$1/build.ninja -nt $root/CMakePresets.json ]] ||
        tool cmake -S "$root" --preset "$1" --log-level=WARNING -Wno-unused-cli >&2
    tool cmake --build "$root/build/$1" --parallel "$jobs" --target "${@:2}" >&2
}

# Runs a command with one Wine server, which takes seconds to start, and ends that afterwards.
with_wine() (
    need_debian wine wine wine64
    export WINEPREFIX=$root/build/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" \
        WINEPATH="$toolchain/apart/windows-codecs/Library/bin;$root/build/windows/bin" LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    trap 'wineserver --kill' EXIT
    wine wineboot >/dev/null 2>&1
    "$@"
)

# Runs CTest in the build for a platform, under what stands in for that.
test_on() {
    case $1 in
    windows) with_wine test_in "$@" ;;
    arm64) need_debian qemu-aarch64 qemu-user && test_in "$@" ;;
    web) need_debian chromium chromium && test_in "$@" ;;
    esac
}

# The files that the usual build does not compile.
windows_sources='/windows_[a-z]+\.cpp$'
web_sources='/(bindings/js|web)/[a-z_/]+\.cpp$'

# Lints those of them that are on standard input, with the headers of their platforms.
tidy_ported() {
    local files mingw=$toolchain/apart/windows
    local flags=(-std=c++20 -I"$root" -I"$root/src" -I"$root/include" -I"$root/tests")
    files=$(cat)
    if grep -qE "$windows_sources" <<<"$files"; then
        setup_apart windows windows
        local library=("$mingw"/lib/gcc/x86_64-w64-mingw32/*/include/c++)
        on_files "$windows_sources" -I{} -P "$jobs" clang-tidy --quiet {} -- "${flags[@]}" --target=x86_64-w64-mingw32 \
            -DNOMINMAX -DWIN32_LEAN_AND_MEAN -nostdinc++ -isystem "${library[0]}" -isystem "${library[0]}/x86_64-w64-mingw32" \
            -idirafter "$mingw/x86_64-w64-mingw32/sysroot/usr/include" <<<"$files"
    fi
    if grep -qE "$web_sources" <<<"$files"; then
        set_up_port web
        local system=("$toolchain"/apart/web/lib/emscripten-*/cache/sysroot)
        # That check is for builds with threads.
        on_files "$web_sources" -I{} -P "$jobs" clang-tidy --quiet --checks=-bugprone-dynamic-static-initializers {} -- \
            "${flags[@]}" --target=wasm32-unknown-emscripten \
            --sysroot="${system[0]}" -isystem "${system[0]}/include/c++/v1" -isystem "${system[0]}/include/compat" \
            -isystem "$toolchain/apart/web-ports/include" -fwasm-exceptions -w <<<"$files"
    fi
}

# The pinned hash everywhere. Each platform leaves a world in mid-crash, and then goes on from those of all four.
check_platforms() {
    export CRUMPLE_CROSSING=$root/build/crossing
    rm -rf "$CRUMPLE_CROSSING"
    mkdir -p "$CRUMPLE_CROSSING"
    prepare_all
    compile pinned_tests
    test_in full -R '^PinnedHash'
    build_for windows pinned_tests
    test_on windows -R '^PinnedHash'
    build_for web pinned_tests web_tests
    test_on web -R '^(PinnedHash|web\.)'
    export CRUMPLE_CROSSING_COUNT=4
    build_for arm64 pinned_tests
    test_on arm64 -R '^PinnedHash'
    test_in full -R '^PinnedHashCrossing'
    test_on windows -R '^PinnedHashCrossing'
    test_on web -R '^PinnedHashCrossing'

    say "on a processor from before AVX"
    qemu-x86_64 -cpu Nehalem "$root/build/tests/bin/pinned_tests" --gtest_brief=1 \
        --gtest_filter='PinnedHash.holds*:PinnedHash.is_reached*'
}
