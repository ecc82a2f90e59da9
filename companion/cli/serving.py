"""The `serve` command: checks, the welcome in the terminal, and the choice of server."""

import errno
import gc
import io
import multiprocessing
import signal
import socket
import sys
from contextlib import nullcontext
from dataclasses import replace

import click
import qrcode

from companion import network
from companion.settings import Settings
from companion.store import sqlite_files
from companion.store.errors import StoreError

_BACKLOG = 2048
# Files that a process needs beside its streams: requests, the database, its own code.
_SPARE_FILES = 200


def _listen(host: str, port: int) -> socket.socket:
    try:
        if ":" in host:
            both = host == "::" and socket.has_dualstack_ipv6()
            listener = socket.create_server((host, port), family=socket.AF_INET6, backlog=_BACKLOG, dualstack_ipv6=both)
        else:
            listener = socket.create_server((host, port), backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is in use. Stop what runs there, or add --port {port + 1}."
            ) from None
        reason = (isinstance(error, OSError) and error.strerror) or error
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {reason}. Check --host and --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _stream_allowance(wanted: int) -> int:
    """Raises the limit on open files, which is 256 on macOS, as far as the system lets us."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = 2 * wanted + _SPARE_FILES
    allowed = max(soft, needed if hard == resource.RLIM_INFINITY else min(needed, hard))
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return min(wanted, max(20, (allowed - _SPARE_FILES) // 2))


def _prepare(database: str) -> str:
    """Returns the key of the host's page."""
    from companion.cli import backups
    from companion.store.access import host_key
    from companion.store.schema import migrate, opened
    from companion.store.tables import Store

    with opened(database) as engine:
        if copy := migrate(engine):
            click.echo(f"The database was upgraded. A copy from before is at {copy}.")
        key = host_key(Store(engine))
    backups.at_start(database)
    return key


def _prepare_in_a_child(database: str) -> str:
    """So that this process loads no driver before gunicorn's workers have forked and patched."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def work() -> None:
        try:
            sender.send(_prepare(database))
        except StoreError as error:
            sender.send(error)

    child = context.Process(target=work)
    with receiver, sender:
        child.start()
        child.join()
        answer: str | StoreError = receiver.recv() if receiver.poll() else ""
    if isinstance(answer, StoreError):
        raise answer
    if code := child.exitcode:
        how = f"signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"exit code {code}"
        raise StoreError(
            f"The process that prepares the database ended with {how}. "
            "No upgrade is left half done: check that there is free memory, and start again."
        )
    return answer


def _stop_signals() -> list[signal.Signals]:
    """Closing the terminal stops the server too, unless it was started under nohup."""
    hang_up = getattr(signal, "SIGHUP", None)
    heeded = [hang_up] if hang_up and signal.getsignal(hang_up) is not signal.SIG_IGN else []
    return [signal.SIGINT, signal.SIGTERM, *heeded]


def _terminal_qr(url: str) -> str:
    code, text = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(url)
    code.print_ascii(out=text, invert=True)
    # White on black whatever the terminal's theme, since not every camera reads an inverted code.
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in text.getvalue().splitlines())


def welcome(settings: Settings, port: int, host_key: str = "") -> str:
    origins = [settings.public_url] if settings.public_url else network.reachable_origins(settings.host, port)
    everywhere = settings.host in network.EVERYWHERE
    address = origins[0] if origins else network.origin("localhost" if everywhere else settings.host, port)
    lines = [_terminal_qr(f"{address}/"), f"Table Companion is at {address}/"]
    if not origins and everywhere:
        lines.append("This computer has no network address, so phones cannot join: connect it to their Wi-Fi.")
    elif not origins:
        lines.append("Only this computer can connect. Leave out --host to let phones join.")
    elif not settings.public_url:
        lines.append(
            "Scan the code with a phone on the same Wi-Fi. If it does not open, check that the phone is not on"
        )
        lines.append(f"a guest network or a VPN, and that this computer's firewall lets port {port} in.")
        lines += [f"This computer is also at {other}/" for other in origins[1:]]
    if host_key:
        lines.append(f"The host's page, with every table, is at {address}/host/{host_key}")
    return "\n".join([*lines, "Ctrl-C stops it. Every game is saved as it is played."])


def serve(settings: Settings, port: int, workers: int, server: str) -> None:
    if workers > 1 and not settings.database.startswith("postgres"):
        raise click.ClickException(
            "Several workers need PostgreSQL: SQLite cannot tell one worker's phones what another has stored."
        )
    if workers > 1 and server == "gevent":
        raise click.ClickException("gevent's server is one process. Several workers need gunicorn.")
    settings = replace(settings, most_streams=_stream_allowance(settings.most_streams))
    # A thread that folds a long log must let the event loop run this often, or other tables' taps would wait.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(20_000)  # collect seldom: each pause stalls every table, and a long log would cause hundreds
    file = sqlite_files.file_of(settings.database)

    def stopped() -> None:
        if file:
            sqlite_files.checkpoint(file)

    with sqlite_files.claimed(file) if file else nullcontext():
        if server == "gevent":
            from gevent import monkey

            monkey.patch_all()
            host_key = _prepare(settings.database)
        else:
            host_key = _prepare_in_a_child(settings.database)
        listener = _listen(settings.host, port)
        # What is not a terminal is a log.
        click.echo(welcome(settings, listener.getsockname()[1], host_key if sys.stdout.isatty() else ""))
        if server == "gevent":
            from companion.cli import gevent_server

            gevent_server.run(settings, listener, _stop_signals())
            stopped()
        else:
            from companion.cli import gunicorn_server

            gunicorn_server.run(settings, listener, workers, _stop_signals(), stopped)
