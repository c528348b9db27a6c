# Part of ./dev: the binding for C#. docs/csharp.md describes it.
# shellcheck shell=bash disable=SC2154 # ./dev sets root and toolchain.

dotnet_out=$root/build/dotnet

# Runs the SDK with no feed, no telemetry and no server that outlives it, and with a home in build/.
dotnet() {
    local sdk=$toolchain/apart/dotnet/lib/dotnet references=$toolchain/apart/netstandard/lib/dotnet
    local older=("$references"/sdk/*)
    mkdir -p "$dotnet_out/home"
    tool env -u XDG_DATA_HOME -u NUGET_PACKAGES HOME="$dotnet_out/home" DOTNET_CLI_HOME="$dotnet_out/home" \
        DOTNET_ROOT="$sdk" DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1 DOTNET_EnableDiagnostics=0 \
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_LTTNG=0 MSBUILDDISABLENODEREUSE=1 MSBUILDTERMINALLOGGER=off \
        UseSharedCompilation=false NuGetAudit=false RestoreSources="$dotnet_out/home" \
        DOTNETSDK_WORKLOAD_PACK_ROOTS="$references" NetStandardSdk="${older[0]}" "$sdk/dotnet" "$@"
}

mono() { tool MONO_PATH="$toolchain/apart/mono" mono "$@"; }

set_up_dotnet() {
    setup_apart dotnet dotnet
    setup_apart netstandard netstandard --no-deps
}

# Mono loads .NET Standard through one file of mono-devel, a package that would bring over a hundred others.
set_up_mono() (
    need_debian mono mono-runtime libmono-system-core4.0-cil libmono-system-numerics4.0-cil
    [[ -f $toolchain/apart/mono/netstandard.dll ]] && return
    mkdir -p "$toolchain/apart/mono"
    cd "$toolchain/apart/mono" || return
    apt-get download -qq -o APT::Sandbox::User=root mono-devel || fail "Debian's mono-devel could not be fetched"
    dpkg-deb --fsys-tarfile mono-devel_*.deb |
        tar --extract --strip-components=6 ./usr/lib/mono/4.5/Facades/netstandard.dll
    rm mono-devel_*.deb
)

crumple_version() { sed -n 's/^project(crumple VERSION \([^ ]*\).*/\1/p' "$root/CMakeLists.txt"; }

# Compiles a project for both standards, into build/dotnet/bin/NAME/release_STANDARD.
build_dotnet() {
    dotnet build "$root/$1" --configuration Release --artifacts-path "$dotnet_out" --verbosity quiet -maxcpucount:1 \
        -consoleLoggerParameters:NoSummary -p:Version="$(crumple_version)" -p:RunAnalyzers=false "${@:2}" >&2
}

# Copies the C library of an installed copy into one folder with all that it loads, as `dotnet publish` leaves them.
copy_native() {
    mkdir -p "$2"
    if [[ -f $1/bin/crumple_c.dll ]]; then
        # The C++ library's name would be that of the managed one, to Windows.
        find "$1/bin" -name '*.dll' \( -name crumple_c.dll -o -not -name '*crumple*' \) -exec cp {} "$2" \;
    else
        cp "$1/lib/libcrumple_c.so" "$2"
        find "$1/lib" -path "$1/lib/crumple/*.so*" -not -path "$1/lib/crumple/*/*" -exec cp {} "$2" \;
    fi
}

# Packs what build_dotnet made and the platforms that are in a staging folder, into another folder.
pack_dotnet() {
    local standard platform files=$dotnet_out/package
    local -A runtimes=([linux-x86_64]=linux-x64 [linux-arm64]=linux-arm64 [windows-x86_64]=win-x64)
    rm -rf "$files"
    for platform in "${!runtimes[@]}"; do
        [[ -d $1/$platform ]] || continue
        copy_native "$1/$platform" "$files/runtimes/${runtimes[$platform]}/native"
        mkdir -p "$files/licenses"
        cp -r "$1/$platform/share/licenses/crumple" "$files/licenses/${runtimes[$platform]}"
    done
    [[ -d $files ]] || fail "$1 has none of: ${!runtimes[*]}"
    for standard in netstandard2.0 netstandard2.1; do
        mkdir -p "$files/lib/$standard"
        cp "$dotnet_out/bin/Crumple/release_$standard"/Crumple.{dll,xml} "$files/lib/$standard"
    done
    cp "$root/docs/csharp.md" "$files/README.md"
    cp "$root/bindings/csharp/Crumple.nuspec" "$files"
    dotnet pack "$files/Crumple.nuspec" --version "$(crumple_version)" --output "$2" --verbosity quiet >&2
}

# Leaves dist/Crumple.VERSION.nupkg. STAGING/PLATFORM is an installed `library` component.
package_dotnet() {
    set_up_dotnet
    build_dotnet bindings/csharp/Crumple
    pack_dotnet "$1" "$root/dist"
}

# Sets `staging` and `program` to the two that are given, or else to those of the build in build/.
stage_for_dotnet() {
    set_up_dotnet
    set_up_mono
    staging=${1:-$dotnet_out/staging} program=${2:-$root/build/bin/crumple}
    (($#)) && return
    build_all
    rm -rf "$staging"
    tool cmake --install "$root/build" --component library --prefix "$staging/linux-x86_64" >/dev/null
}

# Runs a program of build_dotnet's for both standards under both runtimes.
run_dotnet() {
    local standard folder
    for standard in netstandard2.0 netstandard2.1; do
        folder=$dotnet_out/bin/$1/release_$standard
        copy_native "$staging/linux-x86_64" "$folder"
        say "$standard under .NET"
        dotnet exec --runtimeconfig "$root/tests/dotnet/runtimeconfig.json" "$folder/$1.dll" "${@:2}"
        say "$standard under Mono"
        mono "$folder/$1.dll" "${@:2}"
    done
}

# Builds the example from the package outside the checkout, and compares its hash with the program's.
test_dotnet_example() (
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    pack_dotnet "$staging" "$folder/feed"
    cp -r "$root/examples/csharp" "$folder/game"
    cd "$folder/game" || return
    hash=$(cat wall.jsonc "$root/tests/dotnet/drive.jsonc" | "$program" exec | sed -n 's/.*"hash": *"\(\w*\)".*/\1/p')
    expect_crash() {
        "${@:2}" >output
        grep -q "^dented by" output && grep -qx "hash ${hash:?}" output || fail "$1 gave no hash $hash, but: $(<output)"
        say "the example gave the program's hash $1"
    }
    options=(--configuration Release --verbosity quiet -maxcpucount:1 -consoleLoggerParameters:NoSummary
        -p:RestoreSources="$folder/feed" -p:RestorePackagesPath="$folder/packages" -p:RunAnalyzers=false)
    dotnet build --framework net10.0 --output built "${options[@]}" >&2
    expect_crash "as built" dotnet built/Crash.dll
    dotnet publish --framework net10.0 --runtime linux-x64 --output published "${options[@]}" >&2
    dotnet publish --framework netstandard2.1 --runtime linux-x64 --output for-mono "${options[@]}" >&2
    rm -r "$folder/packages"
    expect_crash "as published" dotnet published/Crash.dll
    expect_crash "under Mono" mono for-mono/Crash.dll
)

# test_dotnet [STAGING PROGRAM]
test_dotnet() {
    local staging program
    stage_for_dotnet "$@"
    setup build python
    tool python -B "$root/bindings/csharp/generate.py" --check
    build_dotnet tests/dotnet
    run_dotnet Tests "$root"
    test_dotnet_example
}

# bench_dotnet [STAGING]
bench_dotnet() {
    local staging program
    stage_for_dotnet "$@"
    build_dotnet bench/csharp
    for folder in "$dotnet_out"/bin/Fleet/*; do
        tool gcc -O2 -shared -fPIC -I "$root/include" "$root/bench/csharp/fleet.c" -o "$folder/libfleet.so" \
            -L "$staging/linux-x86_64/lib" -lcrumple_c -ffp-contract=off
    done
    run_dotnet Fleet
}

lint_dotnet() {
    set_up_dotnet
    dotnet format whitespace "$root" --folder --verify-no-changes \
        --include bindings/csharp tests/dotnet bench/csharp examples/csharp
    build_dotnet tests/dotnet -p:RunAnalyzers=true
    build_dotnet bench/csharp -p:RunAnalyzers=true
}
