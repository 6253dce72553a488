"""The operations that the command line, the HTTP API, the page and the MCP server share.

`findings` has the results, and needs no extra. `operations` takes the typed `requests` to them, in the processes of
`pool`, each a `worker`. `web` and `tools` put the operations on HTTP and on MCP, and `views` has what only the page
asks for.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
