"""What a phone should hold, by a game's offers."""


def usual_sheets(offers):
    """Each sheet on the way to one of these, once, in their order."""
    links = (link for offer in offers for link in offer.sheets)
    return list({(link.sheet, *link.params.items()): link for link in links}.values())
