"""Short phrases that many screens share."""

from companion.core.kit import Counted, Message, Term, Text, joined

FREE = Message("free")
NO_THING = Message("nothing")


def all_of(*texts: Text | None) -> Text:
    """A list with "and". Empty ones are left out."""
    return joined("", *texts)


def with_full_stop(text: Text) -> Text:
    return text and Message("{text:capital}.", text=text)


def in_vp(vp: float) -> Text:
    """Points won or lost. Empty for none."""
    return Message("{vp:signed} VP", vp=vp) if vp else ""


def with_points(label: Text, vp: float) -> Text:
    return joined("sentences", label, in_vp(vp))


def in_power(count: int) -> Term:
    return Term("power", Counted("{count} power", "{count} power", count=count))


def in_tokens(count: int) -> Term:
    return Term("tokens", Counted("{count} token", "{count} tokens", count=count))


def in_satellites(count: int) -> Term:
    return Term("satellites", Counted("{count} satellite", "{count} satellites", count=count))


def payment(goods: Text) -> Term:
    return Term("pay", Message("Pay {goods}.", goods=goods))


def payment_and_range(goods: Text) -> Term:
    return Term("pay-and-range", Message("Pay {goods}, and any QIC for range.", goods=goods))


def qic_for_range(qic: int) -> Text:
    """Empty for none."""
    return Term("range-qic", Counted("{count} QIC for range", "{count} QIC for range", count=qic)) if qic else ""


def by_id(*names: Term) -> dict[str, Term]:
    return {name.id: name for name in names}
