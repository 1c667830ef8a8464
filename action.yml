name: mcp-pagecheck
description: Checks that an MCP server's cursor pagination ends, repeats nothing, loses nothing and refuses forged cursors.
inputs:
  mode:
    description: What the command starts, which is `server`, `client` or `gateway`.
    default: server
  command:
    description: The bash line that starts a stdio server, a client or a gateway. With `url`, the line that starts the HTTP server.
  url:
    description: The URL of an HTTP server or gateway.
  config:
    description: A settings file, or a client's configuration.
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
        PAGECHECK_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
