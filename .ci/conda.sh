# Source this for `conda_install NAME PACKAGE...`, which installs the packages from conda-forge
# unless it has already, and sets $tools to the directory that has their programs.

conda_install() {
    local prefix=$PWD/target/tools/$1 packages=("${@:2}")
    tools=$prefix/bin
    # The list is written last, so an install that was cut short is made again.
    if [[ -f $prefix/installed && $(<"$prefix/installed") == "${packages[*]}" ]]; then return; fi
    if ! command -v micromamba >/dev/null; then
        echo "This check needs micromamba, to install ${packages[*]}." >&2
        return 1
    fi
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}"
    echo "${packages[*]}" >"$prefix/installed"
}
