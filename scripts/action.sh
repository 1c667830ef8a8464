#!/usr/bin/env bash
# Turns the inputs of action.yml into a command line.
set -euo pipefail

args=()
while read -r line; do
  line=${line%$'\r'}
  # "--flag value" on one line is two arguments. The value is taken as it stands, spaces and all.
  if [[ $line =~ ^(--[a-z-]+)[[:space:]]+(.*)$ ]]; then
    args+=("${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}")
  elif [[ -n $line ]]; then
    args+=("$line")
  fi
done <<<"${PAGECHECK_ARGS:-}"

if [[ -n ${PAGECHECK_CONFIG:-} ]]; then args+=(--config "$PAGECHECK_CONFIG"); fi
if [[ ${PAGECHECK_MODE:-server} != server ]]; then
  if [[ -n ${PAGECHECK_URL:-} ]]; then args+=(--url "$PAGECHECK_URL"); fi
  # A line with no placeholder gets our URL as its last argument.
  line=${PAGECHECK_COMMAND:-}
  args=("$PAGECHECK_MODE" ${args[@]+"${args[@]}"} -- bash -c "${line%$'\n'} \"\$@\"" bash)
elif [[ -n ${PAGECHECK_URL:-} ]]; then
  if [[ -n ${PAGECHECK_COMMAND:-} ]]; then args+=(--start "$PAGECHECK_COMMAND"); fi
  args+=("$PAGECHECK_URL")
elif [[ -n ${PAGECHECK_COMMAND:-} ]]; then
  args+=(-- bash -c "$PAGECHECK_COMMAND")
fi

# Steps of a workflow are written for bash, so the lines of --start and --baseline-command get it too.
export MCP_PAGECHECK_SHELL=bash
exec node "$(dirname "$0")/../dist/cli.js" ${args[@]+"${args[@]}"}
