#!/usr/bin/env bash
# The configuration example, as an operator runs it.
set -euo pipefail

cargo build --quiet --example config_check --features settings
example="${CARGO_TARGET_DIR:-target}/debug/examples/config_check"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Runs the example with only these variables, and keeps what it prints in $output.
exits() {
    local expected=$1 status=0
    shift
    output=$(env -i "$@" "$example" 2>&1) || status=$?
    printf '%s\n' "$output"
    test "$status" -eq "$expected"
}
says() { grep -qF -- "$1" <<<"$output"; }
omits() { ! says "$1"; }

exits 0
says 'Agent configuration is valid.'
says '- a2a_port = 8080 (default)'
says '- openai_api_key = ********** (default)'
defaults=$output

exits 0 AGENT_A2A_PROT=1 GOOGLE_API_KEY=hunter2 OPENAI_BASE_URL=https://me:hunter2@example.com/v1
says 'AGENT_A2A_PROT is not a setting; did you mean AGENT_A2A_PORT?'
omits hunter2

exits 1 AGENT_A2A_PORT=0 AGENT_A2A_PROTOCOL=ftp AGENT_GATEWAY_ENABLED=1 AGENT_MODEL=m AGENT_MODEL_FALLBACK=m
says 'Agent configuration is invalid:'
says '- AGENT_A2A_PORT: must be at least 1'
says '- AGENT_A2A_PROTOCOL: must match'
says '- AGENT_GATEWAY_ENABLED: was removed; set AGENT_MODEL_PROVIDER'
says 'AGENT_MODEL_FALLBACK must differ from AGENT_MODEL'

exits 1 AGENT_MODEL_PROVIDER=openai-compatible OPENAI_BASE_URL= 'OPENAI_API_KEY= '
says '- OPENAI_BASE_URL: is required when'
says '- OPENAI_API_KEY: is required when'

exits 1 GOOGLE_GENAI_USE_ENTERPRISE=yes GOOGLE_API_KEY=hunter2 GOOGLE_CLOUD_PROJECT=p
says 'set only one of GOOGLE_API_KEY and GOOGLE_GENAI_USE_ENTERPRISE'
says '- GOOGLE_CLOUD_LOCATION: is required when'
omits GOOGLE_CLOUD_PROJECT
omits hunter2

printf 'hunter2\n' >"$scratch/key"
exits 0 GOOGLE_API_KEY_FILE="$scratch/key"
says '- google_api_key = ********** (GOOGLE_API_KEY_FILE)'

printf '# The port.\na2a_port = 0\n' >"$scratch/agent.toml"
output=$(env -i "$example" "$scratch/agent.toml" 2>&1) && exit 1
says 'agent.toml, line 2): must be at least 1'

printf 'HOST=llm\nOPENAI_BASE_URL=http://${HOST}/v1\nOPENAI_API_KEY=\n' >"$scratch/agent.env"
output=$(env -i "$example" "$scratch/agent.env")
says '- openai_base_url = http://llm/v1 ('
says '- openai_api_key = ********** (default)'

"$example" --env-example >"$scratch/example.env"
test "$(env -i "$example" "$scratch/example.env")" = "$defaults"
"$example" --reference | grep -F '| `AGENT_A2A_PORT` |'
