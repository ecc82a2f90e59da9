"""Limits on how often one network may make things and guess codes."""

from flask import abort, request, session

from companion.core.messages import Message
from companion.web.context import phone, services, tables_of


def count_creation() -> None:
    """For a table, a group or an import."""
    quotas, rates = tables_of().quotas, {f"new table {request.remote_addr}": services().settings.new_tables}
    if not quotas.allow(rates):
        abort(429, Message("Too many tables have been started from this network. Try again in an hour."))
    quotas.use(rates)


def _code_rates() -> dict[str, str]:
    """A whole club may share one address. Clients without a cookie count as one phone there."""
    settings, address = services().settings, f"wrong code {request.remote_addr}"
    return {address: settings.wrong_codes_an_address, f"{address} {session.get('phone')}": settings.wrong_codes}


def check_code_guesses() -> None:
    if not tables_of().quotas.allow(_code_rates()):
        abort(429, Message("Too many wrong codes have been tried from here. Try later, or ask for the table's link."))


def count_wrong_code() -> None:
    as_it_came = _code_rates()
    phone()  # the reply gives it a cookie
    tables_of().quotas.use(as_it_came | _code_rates())
