# Part of ./dev: the binding for C#. docs/csharp.md describes it.
# shellcheck shell=bash disable=SC2154 # ./dev sets root and toolchain.

dotnet_out=$root/build/dotnet
dotnet_root=$toolchain/apart/dotnet/lib/dotnet
netstandard_root=$toolchain/apart/netstandard/lib/dotnet

# Runs the SDK with no network, no telemetry and no server that outlives it, and with a home in build/.
dotnet() {
    mkdir -p "$dotnet_out"/{home,feed}
    tool env -u XDG_DATA_HOME -u NUGET_PACKAGES HOME="$dotnet_out/home" DOTNET_CLI_HOME="$dotnet_out/home" \
        DOTNET_ROOT="$dotnet_root" DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1 DOTNET_EnableDiagnostics=0 \
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_LTTNG=0 MSBUILDDISABLENODEREUSE=1 MSBUILDTERMINALLOGGER=off \
        UseSharedCompilation=false NuGetAudit=false RestoreSources="$dotnet_out/feed" \
        DOTNETSDK_WORKLOAD_PACK_ROOTS="$netstandard_root" "$dotnet_root/dotnet" "$@"
}

# Its runtime alone lacks netstandard.dll, which the SDK has for .NET Framework.
debian_mono() {
    local facades=("$dotnet_root"/sdk/*/Microsoft/Microsoft.NET.Build.Extensions/net461/lib)
    need_debian mono mono-runtime libmono-system-core4.0-cil libmono-system-numerics4.0-cil
    tool MONO_PATH="${facades[0]}" mono "$@"
}

conda_mono() {
    setup_apart mono mono --no-deps
    tool "$toolchain/apart/mono/bin/mono" "$@"
}

set_up_dotnet() {
    local spec sdk
    setup_apart dotnet dotnet
    setup_apart netstandard netstandard --no-deps
    sdk=("$netstandard_root"/sdk/*)
    for spec in "$root"/environment/feed/*.nuspec; do
        dotnet pack "$spec" --property "sdk=${sdk[0]}" --property NoWarn=NU5131 --output "$dotnet_out/feed" \
            --verbosity quiet >/dev/null
    done
}

# Builds or packs a project for both standards, in build/dotnet/bin/NAME/release_STANDARD.
dotnet_make() {
    dotnet "$1" "$root/$2" --configuration Release --artifacts-path "$dotnet_out" --verbosity quiet -maxcpucount:1 \
        -p:Version="$(crumple_version)" -p:RunAnalyzers=false "${@:3}" >&2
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

# Packs the binding and the platforms that are in a staging folder, into another folder.
pack_dotnet() {
    local platform files=$dotnet_out/native
    local -A runtimes=([linux-x86_64]=linux-x64 [linux-arm64]=linux-arm64 [windows-x86_64]=win-x64)
    rm -rf "$files"
    for platform in "${!runtimes[@]}"; do
        [[ -d $1/$platform ]] || continue
        copy_native "$1/$platform" "$files/runtimes/${runtimes[$platform]}/native"
        mkdir -p "$files/licenses"
        cp -r "$1/$platform/share/licenses" "$files/licenses/${runtimes[$platform]}"
    done
    [[ -d $files ]] || fail "$1 has none of: ${!runtimes[*]}"
    dotnet_make pack bindings/csharp/Crumple -p:NativeFiles="$files" --output "$2"
}

# Leaves dist/Crumple.VERSION.nupkg. STAGING/PLATFORM is an installed `library` component.
package_dotnet() {
    set_up_dotnet
    pack_dotnet "$1" "$root/dist"
}

# Sets `staging` and `program` to the two that are given, or else to those of the build in build/.
stage_for_dotnet() {
    set_up_dotnet
    staging=${1:-$dotnet_out/staging} program=${2:-$root/build/bin/crumple}
    (($#)) && return
    setup build viewer python
    build_all
    rm -rf "$staging"
    tool cmake --install "$root/build" --component library --prefix "$staging/linux-x86_64" >/dev/null
}

# Runs a program that was built for both standards under both runtimes.
run_dotnet() {
    local standard folder
    local -A monos=([netstandard2.0]=debian_mono [netstandard2.1]=conda_mono)
    for standard in netstandard2.0 netstandard2.1; do
        folder=$dotnet_out/bin/$1/release_$standard
        copy_native "$staging/linux-x86_64" "$folder"
        say "$standard under .NET"
        dotnet exec --runtimeconfig "$root/tests/dotnet/runtimeconfig.json" "$folder/$1.dll" "${@:2}"
        say "$standard under Mono"
        "${monos[$standard]}" "$folder/$1.dll" "${@:2}"
    done
}

# Packs this build into FOLDER/feed, beside stand-ins for the other platforms, and looks at where their files went.
test_dotnet_package() {
    local path listing windows=$1/staging/windows-x86_64
    mkdir -p "$windows"/{bin,share/licenses/crumple}
    touch "$windows"/bin/{crumple_c,crumple,zlib}.dll "$windows/share/licenses/crumple/LICENSE"
    ln -s "$(realpath "$staging/linux-x86_64")" "$1/staging/linux-x86_64"
    ln -s linux-x86_64 "$1/staging/linux-arm64"
    pack_dotnet "$1/staging" "$1/feed"
    listing=$(tool python -m zipfile --list "$1/feed/Crumple.$(crumple_version).nupkg" | cut -d ' ' -f 1)
    for path in lib/netstandard2.{0,1}/Crumple.{dll,xml} runtimes/linux-{x64,arm64}/native/libcrumple_c.so \
        runtimes/win-x64/native/{crumple_c,zlib}.dll licenses/{linux-x64,linux-arm64,win-x64}/crumple/LICENSE; do
        grep -qxF "$path" <<<"$listing" || fail "the package lacks $path"
    done
    ! grep -E 'native/(crumple\.dll|libstdc)' <<<"$listing" || fail "these would replace files of the game's"
}

# Builds the example from the package outside the checkout, and compares its hash with the program's.
test_dotnet_example() (
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    cp -r "$dotnet_out/feed" "$folder"
    test_dotnet_package "$folder"
    cp -r "$root/examples/csharp" "$folder/game"
    cd "$folder/game" || return
    hash=$(cat wall.jsonc "$root/tests/dotnet/drive.jsonc" | "$program" exec | sed -n 's/.*"hash": *"\(\w*\)".*/\1/p')
    expect_crash() {
        "${@:2}" >output
        [[ $(<output) == "dented by"*"new vertices"*"hash ${hash:?}"?"inputs[0].steer" ]] ||
            fail "the example, $1, should have crashed a car with the hash $hash, and said: $(<output)"
        say "the example gave the program's hash $1"
    }
    options=(--configuration Release --verbosity quiet -maxcpucount:1
        -p:RestoreSources="$folder/feed" -p:RestorePackagesPath="$folder/packages" -p:RunAnalyzers=false)
    dotnet build --framework net10.0 --output built "${options[@]}" >&2
    expect_crash "as built" dotnet built/Crash.dll
    dotnet publish --framework net10.0 --runtime linux-x64 --output published "${options[@]}" >&2
    dotnet publish --framework netstandard2.0 --runtime linux-x64 --output for-mono "${options[@]}" >&2
    rm -r "$folder/packages"
    expect_crash "as published" dotnet published/Crash.dll
    expect_crash "under Mono" debian_mono for-mono/Crash.dll
)

# test_dotnet [STAGING PROGRAM]
test_dotnet() {
    local staging program
    stage_for_dotnet "$@"
    tool python -B "$root/bindings/csharp/generate.py" --check
    dotnet_make build tests/dotnet
    run_dotnet Tests "$root"
    test_dotnet_example
}

# bench_dotnet [STAGING]
bench_dotnet() {
    local staging program folder
    stage_for_dotnet "$@"
    dotnet_make build bench/csharp
    for folder in "$dotnet_out"/bin/Fleet/*; do
        tool gcc -O2 -shared -fPIC -I "$root/include" "$root/bench/csharp/fleet.c" -o "$folder/libfleet.so" \
            -L "$staging/linux-x86_64/lib" -lcrumple_c -Wl,-rpath,"$folder"
        ln -sf libcrumple_c.so "$folder/libcrumple_c.so.$(crumple_version | cut -d . -f 1)"
    done
    run_dotnet Fleet
}

lint_dotnet() {
    # Apart, since what was compiled without the analysers would count as up to date.
    local folder dotnet_out=$dotnet_out/lint
    set_up_dotnet
    for folder in bindings/csharp tests/dotnet bench/csharp examples/csharp; do
        dotnet format whitespace "$root/$folder" --folder --verify-no-changes
    done
    dotnet_make build tests/dotnet -p:RunAnalyzers=true
    dotnet_make build bench/csharp -p:RunAnalyzers=true
}
