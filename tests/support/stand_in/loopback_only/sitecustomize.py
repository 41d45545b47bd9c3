"""On PYTHONPATH, this stops a process and its workers from resolving or reaching any other host."""

import sys


def _refuse_other_hosts(event, arguments):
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
