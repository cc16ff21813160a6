"""An HTTP server that keeps connections open. werkzeug's own takes a new connection and a new thread for each call."""

import traceback
from io import BytesIO

from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.test import run_wsgi_app


class Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def run_wsgi(self):
        environ = self.make_environ()
        environ["wsgi.input"] = BytesIO(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        try:
            chunks, status, headers = run_wsgi_app(self.server.app, environ, buffered=True)
        except Exception:  # noqa: BLE001 (any crash of moto's is an answer of 500)
            traceback.print_exc()
            chunks, status, headers = [], "500 Internal Server Error", {}
        body = b"".join(chunks)
        if "Content-Length" not in headers:
            headers["Content-Length"] = len(body)
        lines = [f"HTTP/1.1 {status}", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        self.wfile.write("\r\n".join(lines).encode("latin-1") + body)


def listen(application):
    return make_server("127.0.0.1", 0, application, threaded=True, request_handler=Handler)
