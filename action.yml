name: mcp-pagecheck
description: Checks that a model can get all of an MCP server's lists and tool results.
inputs:
  mode:
    description: What the command starts, which is `server`, `client` or `gateway`.
    default: server
  command:
    description: The bash line that starts a stdio server, a client or a gateway. With `url`, the line that starts the HTTP server.
  url:
    description: The URL of an HTTP server or gateway.
  config:
    description: A settings file, or a client's configuration. With no `command`, `url` or `config`, `pagecheck.json` is read.
  explore:
    description: With `true`, also read each read-only tool, with arguments found through the others, and check that all of its result is in reach.
  assume-read-only:
    description: Tools to treat as read-only, one name or glob on each line.
  skip-tool:
    description: Tools that are never called, one name or glob on each line.
  arg:
    description: Values for the arguments of tools, one `[TOOL.]NAME=VALUE` on each line.
  dry-run:
    description: With `true`, say which tools would be called and why, and call none.
  quick:
    description: With `true`, make about 25 calls for each tool that pages.
  call-rate:
    description: The most tool calls in a second.
  max-calls:
    description: The most tool calls in the run.
  require-coverage:
    description: With `true`, exit 2 unless each tool that looks paged is checked or skipped.
  cursor-age:
    description: Seconds for which a cursor of each list is left unused before it is sent.
  args:
    description: More arguments, one on each line, such as `--strict` or `--known-failures=known.txt`.
  working-directory:
    description: The folder to run in.
    default: .
runs:
  using: composite
  steps:
    - name: Build mcp-pagecheck
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --loglevel=error && npm run --silent build
    - name: Check pagination
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs go through the environment, so that none of them is ever pasted into a script.
      env:
        PAGECHECK_MODE: ${{ inputs.mode }}
        PAGECHECK_COMMAND: ${{ inputs.command }}
        PAGECHECK_URL: ${{ inputs.url }}
        PAGECHECK_CONFIG: ${{ inputs.config }}
        PAGECHECK_EXPLORE: ${{ inputs.explore }}
        PAGECHECK_ASSUME_READ_ONLY: ${{ inputs.assume-read-only }}
        PAGECHECK_SKIP_TOOL: ${{ inputs.skip-tool }}
        PAGECHECK_ARG: ${{ inputs.arg }}
        PAGECHECK_DRY_RUN: ${{ inputs.dry-run }}
        PAGECHECK_QUICK: ${{ inputs.quick }}
        PAGECHECK_CALL_RATE: ${{ inputs.call-rate }}
        PAGECHECK_MAX_CALLS: ${{ inputs.max-calls }}
        PAGECHECK_REQUIRE_COVERAGE: ${{ inputs.require-coverage }}
        PAGECHECK_CURSOR_AGE: ${{ inputs.cursor-age }}
        PAGECHECK_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
