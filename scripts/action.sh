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

add_switch() {
  case $2 in
    true | True | TRUE) args+=("--$1") ;;
    false | False | FALSE | '') ;;
    *)
      echo "The input $1 must be true or false." >&2
      exit 2
      ;;
  esac
}

add_each_line() {
  while read -r line; do
    if [[ -n $line ]]; then args+=("--$1=$line"); fi
  done <<<"${2//$'\r'/}"
}

add_switch explore "${PAGECHECK_EXPLORE:-}"
add_switch require-coverage "${PAGECHECK_REQUIRE_COVERAGE:-}"
add_switch dry-run "${PAGECHECK_DRY_RUN:-}"
add_switch quick "${PAGECHECK_QUICK:-}"
add_each_line arg "${PAGECHECK_ARG:-}"
add_each_line call-rate "${PAGECHECK_CALL_RATE:-}"
add_each_line assume-read-only "${PAGECHECK_ASSUME_READ_ONLY:-}"
add_each_line skip-tool "${PAGECHECK_SKIP_TOOL:-}"
add_each_line max-calls "${PAGECHECK_MAX_CALLS:-}"
add_each_line cursor-age "${PAGECHECK_CURSOR_AGE:-}"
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
