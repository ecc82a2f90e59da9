"""What a host can choose, and the limits that keep a server well."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Settings:
    database: str
    host: str = "0.0.0.0"
    public_url: str | None = None
    # How many reverse proxies stand in front. Forwarded headers are believed only that far.
    proxies: int = 0
    invite_code: str | None = field(default=None, repr=False)
    # In seconds: how long people get to see a change before a computer player moves.
    computer_pause: float = 1.2
    most_streams: int = 4000
    # For seated phones, and as many again for other holders of the link and for watchers.
    most_streams_a_table: int = 100
    # Per client address, of which a whole club may share one.
    new_tables: str = "3000/hour"
    wrong_codes_an_address: str = "600/minute;3000/day"
    wrong_invitations: str = "10/minute;100/day"
    # Per phone.
    wrong_codes: str = "30/minute;300/day"
