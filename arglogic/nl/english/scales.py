"""The scales on which things are measured and compared, and the words for each."""

from typing import NamedTuple

from arglogic.nl.english.words import word_set

TIME, SIDE = "time", "distance from the left"

# For each scale, the adjectives or prepositions that mean more of it, and those that mean less.
_SCALES = {
    "age": ("old", "young new"),
    "height": ("tall", "short"),
    "length": ("long", ""),
    "width": ("wide", "narrow"),
    "depth": ("deep", "shallow"),
    "thickness": ("thick", "thin"),
    "size": ("big large", "small"),
    "weight": ("heavy", "light"),
    "price": ("expensive costly pricey dear", "cheap"),
    "speed": ("fast quick quickly", "slow slowly"),
    "temperature": ("hot warm", "cold cool"),
    "wealth": ("rich wealthy", "poor"),
    "strength": ("strong", "weak"),
    "quality": ("good well", "bad badly"),
    "difficulty": ("difficult hard", "easy"),
    "loudness": ("loud", "quiet"),
    "brightness": ("bright", "dim"),
    "level": ("high above top", "low below bottom"),
    "latitude": ("north", "south"),
    "distance to the east": ("east", "west"),
    SIDE: ("right", "left"),
    TIME: ("late after behind last back", "early before ahead first front"),
}
_OF_ADJECTIVES = {
    word: (scale, sign) for scale, ends in _SCALES.items() for sign, end in zip((1, -1), ends, strict=True)
    for word in end.split()
}  # fmt: skip

SIGNS = {"plus": "+", "minus": "-", "times": "*", "of": "*", "divided by": "/"}

NOUNS = {
    **{noun: noun for noun in word_set(
        "age height length width depth thickness size weight price speed temperature income score balance population "
        "rating gpa value duration distance capacity rent area volume iq mileage"
    )},
    "cost": "price", "salary": "salary", "earnings": "income", "mass": "weight",
}  # fmt: skip
"""A thing has just one of each, so "has an income of £20,000" gives a value."""

VERBS = {"weigh": "weight", "cost": "price", "earn": "income", "total": "price", "score": "score"}

MONEY = word_set(
    "fee charge subtotal budget deposit refund discount tax tip fine fare bill payment bonus commission wage profit "
    "interest premium surcharge price cost salary income rent balance"
)
AMOUNTS = (
    NOUNS.keys()
    | MONEY
    | word_set("total amount sum limit maximum minimum allowance threshold cap rate average number loss")
)
"""Things that are themselves amounts, so that one can be more than another, or 15% of it."""

# With these, a bound says how far a rule goes, and is no fact about one value.
LIMITS = word_set(
    "limit maximum minimum allowance threshold cap requirement period window notice deadline cover coverage warranty "
    "allow permit accept require include offer admit grant entitle guarantee reimburse apply support hold seat fit "
    "free valid available eligible refundable restrict good"
)
# Said of one person, these tell of one value: "Ann works more than 40 hours".
MEASURING = word_set("have own work spend pay run walk drive sleep wait stay live read buy order save need")

# What happens once, so that it has one time. "Ann looks after Bob" has none.
EVENTS = word_set(
    "arrive leave depart finish start begin come end happen occur die graduate join speak wake perform present open "
    "close land return pay apply book cancel submit buy purchase order deliver ship send receive file build found "
    "release publish make bear marry hire schedule hold place rank register expire sign invent discover write issue"
)
OCCASIONS = word_set(
    "breakfast lunch dinner noon midnight dawn sunrise sunset deadline meeting party concert exam class lecture show "
    "delivery purchase departure arrival receipt cutoff date"
)
LANDMARKS = word_set("river lake sea pool road bridge gate door window entrance exit fountain")
PLACINGS = word_set("finish come place rank")
POSITIONS = word_set("be sit stand lie live seat place locate park")


class Scale(NamedTuple):
    name: str
    """A noun, or else "how" and an adjective."""
    sign: int = 1
    """-1 if the word means less of it."""


def scale_of(word: str, speaks_of_length: bool = False) -> Scale:
    """For an adjective or a noun. "Short" is the opposite of both "tall" and "long"."""
    if word == "short" and speaks_of_length:
        return Scale("length", -1)
    return Scale(NOUNS[word]) if word in NOUNS else Scale(*_OF_ADJECTIVES.get(word, (f"how {word}", 1)))
