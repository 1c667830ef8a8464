"""A correct pager on the Python SDK, but for the keyword that its argument names: nextCursor or next_cursor."""

import sys

import anyio
from mcp import McpError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

KEYWORD = sys.argv[1]
ITEMS = [types.Resource(uri=f"shelf://items/{n:02}", name=f"Item {n}") for n in range(20)]
PAGE = 5
STARTS = {None: 0, **{str(start): start for start in range(PAGE, len(ITEMS), PAGE)}}

server = Server("paging")


@server.list_resources()
async def list_resources(request: types.ListResourcesRequest) -> types.ListResourcesResult:
    cursor = request.params.cursor if request.params else None
    if cursor not in STARTS:
        raise McpError(types.ErrorData(code=types.INVALID_PARAMS, message="Invalid cursor"))
    end = STARTS[cursor] + PAGE
    following = {KEYWORD: str(end)} if end < len(ITEMS) else {}
    return types.ListResourcesResult(resources=ITEMS[end - PAGE : end], **following)


async def main() -> None:
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())


anyio.run(main)
