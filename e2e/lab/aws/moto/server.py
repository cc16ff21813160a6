"""Loads moto once, and forks an empty one for each connection to the loopback port that it prints.

A fork writes its own port and then its errors to that connection, and ends with it. This ends when its standard input
closes.
"""

import gc

gc.disable()  # Collecting while moto loads its tables takes as long as loading them.

import os
import select
import signal
import socket
import sys
import threading

import application
from moto.moto_api._internal import mock_random
from transport import listen


def serve(owner):
    os.dup2(owner.fileno(), sys.stderr.fileno())
    mock_random.seed()
    gc.set_threshold(500_000)
    gc.enable()
    server = listen(application.answer)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    owner.sendall(f"{server.port}\n".encode())
    owner.recv(1)


application.warm_up()
gc.freeze()
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
while sys.stdin not in select.select([sys.stdin, listener], [], [])[0]:
    with listener.accept()[0] as connection:
        if os.fork() == 0:
            try:
                listener.close()
                serve(connection)
            finally:
                os._exit(0)
os._exit(0)
