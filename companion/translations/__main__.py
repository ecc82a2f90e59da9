"""`python -m companion.translations`, in a checkout."""

import click
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog

from companion.translations import FOLDER, files, read, upkeep


@click.command()
@click.argument("languages", nargs=-1)
def main(languages: tuple[str, ...]) -> None:
    """Brings the catalogues up to date, and says what they lack. Name a language, such as pt_BR, to begin one."""
    try:
        named = [FOLDER / f"{Locale.parse(name.replace('-', '_'))}.po" for name in languages]
    except (ValueError, UnknownLocaleError) as error:
        raise click.BadParameter(str(error)) from None
    wanted = upkeep.extracted()
    for file in named or files().values():
        new = Catalog(file.stem, project="Table Companion", version="", header_comment="", fuzzy=False)
        catalogue = read(file) if file.exists() else new
        upkeep.update(catalogue, wanted)
        upkeep.write(catalogue, file)
        faults = list(upkeep.faults(catalogue, wanted))
        click.echo("\n  ".join([f"{file.name}: {len(faults)} of {len(catalogue)} messages need work", *faults[:10]]))


if __name__ == "__main__":
    main()
