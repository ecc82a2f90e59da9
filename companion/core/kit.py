"""All that a game's author needs, in one import. What `__all__` names keeps working in later versions."""

from companion.core import words
from companion.core.autoplay import Autoplayer
from companion.core.contest import Contest, Wins
from companion.core.correction import SEATS, Correction, Moved, matched
from companion.core.entry import BaseTally, BeginCount, Entry, Finish, Index, SeatEntry, entry
from companion.core.game import Calculator, Feat, Game, Part, Rule
from companion.core.language import ENGLISH, speaking
from companion.core.luck import Luck
from companion.core.messages import Counted, Message, Term, Text, capital, joined
from companion.core.offers import ComputerMove, Offer, of_kind
from companion.core.prices import Cost, Price, ResourceLine, costs, in_all
from companion.core.refusal import Fix, Json, Refusal, fix
from companion.core.rules import Checked, Rulebook, Warn, nothing
from companion.core.screen import (
    Ask,
    Cause,
    Choice,
    Field,
    Form,
    Group,
    Link,
    Option,
    Prompt,
    Region,
    Screen,
    Sheet,
    Topic,
    Viewer,
    link,
)
from companion.core.setup import Facts, Options, Player, Setup
from companion.core.setup_form import SetupForm, Values, flags, flatten, number
from companion.core.state import Answerable, Outcome, ScoreLine, State
from companion.core.sums import exact, read_score
from companion.core.validation import Invalid, Model, Name, Note, Title, one_of
from companion.core.words import isolated, plural, quoted, signed

# For plain strings, which a folded table keeps and shows to every phone. Messages have styles instead.
listing, ordinal = speaking(ENGLISH)(words.listing), speaking(ENGLISH)(words.ordinal)

__all__ = [
    "SEATS",
    "Answerable",
    "Ask",
    "Autoplayer",
    "BaseTally",
    "BeginCount",
    "Calculator",
    "Cause",
    "Checked",
    "Choice",
    "ComputerMove",
    "Contest",
    "Correction",
    "Cost",
    "Counted",
    "Entry",
    "Facts",
    "Feat",
    "Field",
    "Finish",
    "Fix",
    "Form",
    "Game",
    "Group",
    "Index",
    "Invalid",
    "Json",
    "Link",
    "Luck",
    "Message",
    "Model",
    "Moved",
    "Name",
    "Note",
    "Offer",
    "Option",
    "Options",
    "Outcome",
    "Part",
    "Player",
    "Price",
    "Prompt",
    "Refusal",
    "Region",
    "ResourceLine",
    "Rule",
    "Rulebook",
    "ScoreLine",
    "Screen",
    "SeatEntry",
    "Setup",
    "SetupForm",
    "Sheet",
    "State",
    "Term",
    "Text",
    "Title",
    "Topic",
    "Values",
    "Viewer",
    "Warn",
    "Wins",
    "capital",
    "costs",
    "entry",
    "exact",
    "fix",
    "flags",
    "flatten",
    "in_all",
    "isolated",
    "joined",
    "link",
    "listing",
    "matched",
    "nothing",
    "number",
    "of_kind",
    "one_of",
    "ordinal",
    "plural",
    "quoted",
    "read_score",
    "signed",
]
