# Source this for `need_node`, which puts Node and npm on the path, from conda-forge unless the machine
# has npm and Node 20 or later.

source .ci/conda.sh

need_node() {
    if command -v npm >/dev/null && node --eval 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
        return
    fi
    conda_install node nodejs=22
    export PATH=$tools:$PATH
}
