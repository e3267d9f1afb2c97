"""A model client for the physics exam, playing the plain strategy.

Usage: python3 client.py [HOST [PORT]]
"""

from __future__ import annotations

import argparse
import select
import socket
import struct
import sys
import time
from dataclasses import dataclass

OBJECT, CURRENT_TOKEN, WARNING, FOLLOW, EVADE = range(5)
MESSAGE_SIZES = {OBJECT: 6, CURRENT_TOKEN: 5, WARNING: 5}
TICK_SECONDS = 0.02
EVADES_PER_WARNING = 10


@dataclass
class Pilot:
    """What the server has said so far, and the command that follows from it."""

    token: int | None = None
    danger: int = 0
    evades_left: int = 0

    def consume(self, buffer: bytearray) -> None:
        """Act on the whole messages in the buffer and leave a partial one there."""
        while buffer:
            tag = buffer[0]
            size = MESSAGE_SIZES.get(tag)
            if size is None:
                raise ValueError(f"unknown message type {tag}")
            if len(buffer) < size:
                return
            (object_id,) = struct.unpack_from(">i", buffer, size - 4)
            del buffer[:size]
            if tag == CURRENT_TOKEN:
                self.token = object_id
                print(f"following id {object_id}", flush=True)
            elif tag == WARNING:
                self.danger = object_id
                self.evades_left = EVADES_PER_WARNING

    def next_command(self) -> bytes:
        """Return this tick's command, which is empty until a token is named."""
        if self.evades_left:
            self.evades_left -= 1
            return struct.pack(">Bi", EVADE, self.danger)
        if self.token is None:
            return b""
        return struct.pack(">Bi", FOLLOW, self.token)


def play(connection: socket.socket) -> None:
    """Send one command a tick, reading in between, until the server closes.

    Ticks missed in a stall are skipped, since a burst would queue on the server.
    """
    pilot = Pilot()
    buffer = bytearray()
    due = time.monotonic()
    try:
        while True:
            now = time.monotonic()
            if now >= due:
                connection.sendall(pilot.next_command())
                due = max(due + TICK_SECONDS, now)
            elif select.select([connection], [], [], due - now)[0]:
                data = connection.recv(4096)
                if not data:
                    return
                buffer += data
                pilot.consume(buffer)
    except ConnectionError:
        return


def main() -> None:
    """Play one run on the server that the command line names."""
    parser = argparse.ArgumentParser(description="Play the physics exam.")
    parser.add_argument("host", nargs="?", default="127.0.0.1")
    parser.add_argument("port", nargs="?", default=20000, type=int)
    args = parser.parse_args()
    if not 0 < args.port < 65536:
        parser.error("the port must be from 1 to 65535")
    try:
        with socket.create_connection((args.host, args.port), 10) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            play(connection)
    except (OSError, ValueError) as error:
        sys.exit(f"{args.host}:{args.port}: {error}")
    print("the server closed the connection")


if __name__ == "__main__":
    main()
