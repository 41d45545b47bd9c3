"""On PYTHONPATH, this stops a process and its workers from resolving or reaching any other host."""

import sys


def _watch_uvloop(loop):
    """It looks names up in C, where nothing is audited. Its sockets connect through Python."""
    unwatched = loop.getaddrinfo

    def getaddrinfo(self, host, *arguments, **options):
        sys.audit("socket.getaddrinfo", host)
        return unwatched(self, host, *arguments, **options)

    loop.getaddrinfo, loop.is_watched = getaddrinfo, True


def _refuse_other_hosts(event, arguments):
    if event == "socket.__new__":
        # A loop makes a socket as it starts. Importing uvloop here would add to every worker's memory.
        if (loop := getattr(sys.modules.get("uvloop"), "Loop", None)) and not hasattr(loop, "is_watched"):
            _watch_uvloop(loop)
        return
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in ("127.0.0.1", "::1"):
        print(f"ERROR blocked a connection to {host}", file=sys.stderr, flush=True)
        raise PermissionError(f"only loopback may be reached, not {host}")


sys.addaudithook(_refuse_other_hosts)
