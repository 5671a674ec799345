# Source this for `start_postgres`, which starts an empty server on loopback and sets $postgres_url.
# Call `stop_postgres` on exit.

# PostgreSQL does not run as root.
as_owner() { if ((EUID == 0)); then (cd / && runuser -u postgres -- "$@"); else "$@"; fi; }

free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }

start_postgres() {
    if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes postgresql >/dev/null
    fi
    postgres_bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)
    postgres_data=$(as_owner mktemp -d)
    local port
    port=$(free_port)
    as_owner "$postgres_bin/initdb" --pgdata "$postgres_data" --username test --auth trust \
        --encoding UTF8 --no-locale --no-sync >/dev/null
    as_owner "$postgres_bin/pg_ctl" start --silent --pgdata "$postgres_data" --log "$postgres_data/log" \
        -o "-F -h 127.0.0.1 -p $port -k $postgres_data"
    postgres_url=postgres://test@127.0.0.1:$port/postgres
}

stop_postgres() {
    [[ ${postgres_data:-} ]] || return 0
    as_owner "$postgres_bin/pg_ctl" stop --silent --pgdata "$postgres_data" --mode immediate || true
    rm -rf "$postgres_data"
}
