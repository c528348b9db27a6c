# Part of ./dev: the archives and the packages of dist/. docs/platforms.md lists them.
# shellcheck shell=bash disable=SC2154 # ./dev sets root and toolchain.

staging=$root/build/package

# Installs some components of a build, or all, into a folder under the staging folder.
stage() {
    local component
    (($# > 2)) || tool cmake --install "$1" --strip --prefix "$staging/$2" >/dev/null
    for component in "${@:3}"; do
        tool cmake --install "$1" --strip --prefix "$staging/$2" --component "$component" >/dev/null
    done
}

# As in: archive PLATFORM tar.gz BUILD [COMPONENTS]
archive() {
    local name
    name=crumple-$(crumple_version)-$1
    stage "$3" "$name" "${@:4}"
    if [[ $2 == zip ]]; then
        (cd "$staging" && tool cmake -E tar cf "$name.zip" --format=zip "$name")
    else
        XZ_OPT=-9 tar --create --auto-compress --owner=0 --group=0 --numeric-owner --file "$staging/$name.$2" --directory "$staging" "$name"
    fi
    mv "$staging/$name.$2" "$root/dist"
}

# The software driver gets a wheel of its own, which adds its files to those of the first.
package_wheels() {
    local version file folder=$staging/driver-wheel
    version=$(crumple_version)
    setup build viewer wheel
    CRUMPLE_TOOLCHAIN=$toolchain "$toolchain/bin/python" -m pip wheel --quiet --no-deps --no-index --no-build-isolation \
        --disable-pip-version-check --config-settings=install.components=module --wheel-dir "$root/dist" "$root" >&2

    stage "$root/build" driver driver
    mkdir -p "$folder"/{crumple,"crumple_driver-$version.dist-info"}
    mv "$staging/driver/lib/crumple" "$folder/crumple/lib"
    mv "$staging/driver/share/licenses/crumple" "$folder/crumple/licenses"
    tool python -m zipfile --list "$root/dist/crumple-$version"-*.whl | while read -r file _; do rm -f "$folder/$file"; done
    printf '%s\n' "Metadata-Version: 2.1" "Name: crumple-driver" "Version: $version" "Requires-Dist: crumple==$version" \
        "Summary: Draws Crumple's pictures where there is no GPU" >"$folder/crumple_driver-$version.dist-info/METADATA"
    printf '%s\n' "Wheel-Version: 1.0" "Generator: crumple" "Root-Is-Purelib: false" "Tag: py3-none-linux_x86_64" \
        >"$folder/crumple_driver-$version.dist-info/WHEEL"
    tool python -m wheel pack --dest-dir "$root/dist" "$folder" >/dev/null
}

# The NuGet package has the libraries of those platforms that are named.
package() {
    local platform
    (($#)) || set -- linux windows arm64 web
    for platform in "$@"; do
        [[ $platform =~ ^(linux|windows|arm64|web)$ ]] ||
            fail "there is no platform '$platform'; there are linux, windows, arm64 and web"
    done
    rm -rf "$staging"
    mkdir -p "$staging" "$root/dist"
    for platform in "$@"; do
        case $platform in
        linux)
            build_all
            archive linux-x86_64 tar.gz "$root/build"
            archive linux-x86_64-core tar.xz "$root/build" library manual
            stage "$root/build" dotnet/linux-x86_64 library
            package_wheels
            ;;
        windows)
            build_for windows crumple_package
            archive windows-x86_64 zip "$root/build/windows"
            archive windows-x86_64-core zip "$root/build/windows" library
            stage "$root/build/windows" dotnet/windows-x86_64 library
            ;;
        arm64)
            build_for arm64 crumple_package
            archive linux-arm64 tar.xz "$root/build/arm64"
            stage "$root/build/arm64" dotnet/linux-arm64 library
            ;;
        web) package_web ;;
        esac
    done
    [[ ! -d $staging/dotnet ]] || package_dotnet "$staging/dotnet"
    rm -rf "$staging"
    ls "$root"/dist/*
}
