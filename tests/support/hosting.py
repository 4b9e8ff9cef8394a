"""A built site on a loopback server, under a sub-path."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosted(out):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=out.parent)) as server:
        serve = partial(server.serve_forever, poll_interval=0.01)  # shutdown waits for a poll
        threading.Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{out.name}/site/"
        server.shutdown()
