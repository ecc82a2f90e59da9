"""Limits on how often one network may make things and guess codes."""

import threading
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from flask import abort, request, session

from companion.core.messages import Message
from companion.tables import quotas
from companion.web.context import phone, services, tables_of

# Guesses that are sent at once must not all pass the limit before the first is counted.
_one_guess_at_a_time = threading.Lock()


def _network() -> str:
    """The client's address. With IPv6 one client has a whole /64 to choose from."""
    with suppress(ValueError):
        address = IPv6Address(request.remote_addr)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(request.remote_addr)


def count_creation() -> None:
    """For a table, a group or an import."""
    rates = {f"new table {_network()}": services().settings.new_tables}
    if not quotas.allow(tables_of(), rates):
        abort(429, Message("Too many tables have been started from this network. Try again in an hour."))
    quotas.use(tables_of(), rates)


def _code_rates() -> dict[str, str]:
    """A whole club may share one address. Clients without a cookie count as one phone there."""
    settings, address = services().settings, f"wrong code {_network()}"
    return {address: settings.wrong_codes_an_address, f"{address} {session.get('phone')}": settings.wrong_codes}


def check_code_guesses() -> None:
    if not quotas.allow(tables_of(), _code_rates()):
        abort(429, Message("Too many wrong codes have been tried from here. Try later, or ask for the table's link."))


def count_wrong_code() -> None:
    as_it_came = _code_rates()
    phone()  # the reply gives it a cookie
    quotas.use(tables_of(), as_it_came | _code_rates())


def guess_invitation(is_right: Callable[[], bool]) -> bool | None:
    """None past the limit, for the right code too, or guessing could go on."""
    rates = {f"wrong invitation {_network()}": services().settings.wrong_invitations}
    with _one_guess_at_a_time:
        if not quotas.allow(tables_of(), rates):
            return None
        if not (right := is_right()):
            quotas.use(tables_of(), rates)
    return right
