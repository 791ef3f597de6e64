#!/usr/bin/env python3
"""Serves the samples' pages. A phone gives its orientation only over HTTPS or from localhost: see docs/browser.md."""
import argparse
import functools
import http.server
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # So that a rebuilt sample is picked up.
        super().end_headers()


def self_signed() -> ssl.SSLContext:
    """The key lasts for this run, and is not left on the disk."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:
        key, certificate = f"{folder}/key.pem", f"{folder}/certificate.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "30", "-keyout", key,
                        "-out", certificate, "-subj", "/CN=Frisket"], check=True, capture_output=True)
        context.load_cert_chain(certificate, key)
    return context


def serve(site: Path, host: str, port: int, https: bool) -> None:
    with http.server.ThreadingHTTPServer((host, port), functools.partial(Handler, directory=str(site))) as server:
        if https:
            # The handshake waits for the first read, so that a silent client holds up only its own thread.
            server.socket = self_signed().wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        print(f"The samples are at http{'s' * https}://{host}:{server.server_port}/ until Ctrl+C.", flush=True)
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev web", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free (default: %(default)s)")
    parser.add_argument("--https", action="store_true", help="use a self-signed certificate, made for this run")
    parser.add_argument("--site", type=Path, default=Path(__file__).resolve().parents[2] / "build-web/site",
                        help="the folder to serve (default: build-web/site)")
    given = parser.parse_args()
    if not (given.site / "index.html").is_file():
        sys.exit(f"{given.site} has no index.html; build it with ./dev web")
    try:
        serve(given.site, given.host, given.port, given.https)
    except (OSError, OverflowError, subprocess.CalledProcessError) as cause:
        sys.exit(f"Cannot serve at {given.host}:{given.port}: {cause}")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
