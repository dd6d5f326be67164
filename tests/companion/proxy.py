"""An HTTPS proxy on loopback, such as people put in front of the companion."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from select import select
from socketserver import ThreadingTCPServer
from threading import Thread

_CERTIFY = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"


class Proxy:
    def __init__(self):
        self.port = self.target = 0
        self.keeps_host = True


@contextmanager
def https_proxy(folder):
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = [*_CERTIFY.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    proxy = Proxy()

    def relay(connection, *_):
        with (
            suppress(OSError),
            tls.wrap_socket(connection, server_side=True) as browser,
            socket.create_connection(("127.0.0.1", proxy.target)) as companion,
        ):
            while data := (source := select([browser, companion], [], [])[0][0]).recv(65536):
                if source is browser and not proxy.keeps_host:
                    data = re.sub(rb"\r\nHost: [^\r]+", b"\r\nHost: 127.0.0.1", data)
                (companion if source is browser else browser).sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), relay) as server:
        server.daemon_threads, proxy.port = True, server.server_address[1]
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            server.shutdown()
