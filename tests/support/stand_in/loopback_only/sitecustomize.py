"""On PYTHONPATH, this stops a process and its workers from resolving or reaching any other host."""

import sys
from importlib.machinery import PathFinder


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


class _AuditUvloop:
    """It looks names up in C, where nothing is audited. Its sockets connect through Python."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name != "uvloop" or (spec := PathFinder.find_spec(name, path)) is None:
            return None
        load = spec.loader.exec_module

        def load_and_audit(module):
            load(module)
            look_up = module.Loop.getaddrinfo

            def audited(loop, host, *arguments, **options):
                sys.audit("socket.getaddrinfo", host)
                return look_up(loop, host, *arguments, **options)

            module.Loop.getaddrinfo = audited

        spec.loader.exec_module = load_and_audit
        return spec


sys.addaudithook(_refuse_other_hosts)
sys.meta_path.insert(0, _AuditUvloop)
