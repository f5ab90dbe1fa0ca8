"""A relay on this machine that can fall silent, as a network does, without closing anything."""

import contextlib
import socket
import threading


class Relay:
    def __init__(self, server):
        host, port = server.split(":")
        self._server = host, int(port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._dead, self._is_silent = [], set(), False
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def fall_silent(self):
        """Nothing more gets through any connection that is open now, or is opened before `recover`."""
        self._is_silent = True
        self._dead.update(self._sockets)

    def recover(self):
        self._is_silent = False

    def close(self):
        for each in (self._listener, *self._sockets):
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(self._server)
                self._sockets += ends
                if self._is_silent:
                    self._dead.update(ends)
                for source, sink in (ends, ends[::-1]):
                    threading.Thread(target=self._forward, args=(source, sink), daemon=True).start()

    def _forward(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)
