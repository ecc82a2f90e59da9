"""What a phone should hold, by a game's offers."""


def usual_sheets(offers):
    """Each sheet on the way to a move that is not rare, once, in the order of the offers."""
    links = (link for offer in offers if not offer.rare for link in offer.sheets)
    return list({(link.sheet, *link.params.items()): link for link in links}.values())
