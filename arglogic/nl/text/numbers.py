"""Numbers and sums of money as people write them. Each is read whole, or not at all."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from text_to_num import text2num

from arglogic.logic.language import CURRENCY_SIGNS

_CURRENCIES = CURRENCY_SIGNS | {
    "US$": "USD",
    "A$": "AUD",
    "AU$": "AUD",
    "C$": "CAD",
    "CA$": "CAD",
    "NZ$": "NZD",
    "HK$": "HKD",
    "S$": "SGD",
    "R$": "BRL",
    "₹": "INR",
    "USD": "USD",
    "EUR": "EUR",
    "GBP": "GBP",
}
_FACTORS = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SHORT_FACTORS = {"k": 10**3, "m": 10**6, "bn": 10**9}
_FRACTION_SIGNS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅛": "1/8"}
_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
_LARGE = "hundred|thousand|million|billion"

# These patterns are written for `re.VERBOSE`. They find how far a number reaches, and `read_number` says what it is.
_CURRENCY = r"(?:(?:[A-Z]{1,2})?\\?\$|[€£₹]|(?:USD|EUR|GBP)\ )"
_DIGITS = r"(?:\d+(?:(?:[.,]|\{,\})\d+)*|\.\d+)(?:[eE]-?\d{1,2}(?!\d))?"
_FACTOR = rf"(?:\ (?i:{'|'.join(_FACTORS)})\b|\ ?[kK]\b)"
_FRACTION = rf"(?:\d+/\d+(?![/\d])|[{''.join(_FRACTION_SIGNS)}])"
_FURTHER_WORD = rf"(?:\ (?:{_LARGE})(?:\ and(?=\ (?:{_SMALL})\b))?|[-\ ](?:{_SMALL}))\b"
_IN_WORDS = rf"(?i:(?:a(?=\ (?:{_LARGE})\b)|{_SMALL})\b(?:{_FURTHER_WORD})*)"

NUMERAL_PATTERN = (
    rf"(?:{_CURRENCY}{_DIGITS}(?:{_FACTOR}|(?i:m|bn)\b)?|\d+\ {_FRACTION}|\d*[{''.join(_FRACTION_SIGNS)}]"
    rf"|{_DIGITS}{_FACTOR}?)"
)
"""In digits, with no sign. It is for calculations, where "-" and "/" are operators."""

NUMBER_PATTERN = (
    rf"(?:[-−]?(?:{_CURRENCY}\ ?[-−]?{_DIGITS}(?:{_FACTOR}|(?i:m|bn)\b)?|{_FRACTION}|{NUMERAL_PATTERN})"
    rf"|\\[dt]?frac(?:\d\d|\{{\d+\}}\{{\d+\}})|{_IN_WORDS})(?:\ and\ a\ half\b)?"
)

_PARTS = re.compile(
    rf"(?P<sign>-?)(?P<currency>{_CURRENCY})?\ ?(?P<late_sign>-?)(?P<amount>.+?)(?P<half>\ and\ a\ half)?", re.VERBOSE
)
_DECIMAL = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,9}|\d{0,30})(?:\.(?P<places>\d{1,30}))?(?:e(?P<power>-?\d\d?))?")
_DECIMAL_COMMA = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d+),\d\d?")


class Number(NamedTuple):
    value: Fraction
    currency: str = ""
    step: Fraction = Fraction(1)
    """What its last digit is worth."""


@lru_cache(maxsize=1 << 14)
def read_number(text: str) -> Number | None:
    """None unless all of the text is one number, and it is clear which."""
    parts = re.fullmatch(NUMBER_PATTERN, text, re.VERBOSE) and _PARTS.fullmatch(text.replace("−", "-"))
    if not parts:
        return None
    currency = _CURRENCIES.get(parts["currency"].replace("\\", "").strip()) if parts["currency"] else ""
    amount = parts["amount"].lower()
    number = _in_words(amount) or _fraction(amount) or _in_digits(amount, currency or "")
    if number is None or currency is None or (parts["half"] and number.value >= 100):
        return None
    value = number.value + Fraction(1, 2) if parts["half"] else number.value
    return Number(-value if parts["sign"] or parts["late_sign"] else value, currency, number.step)


def _in_words(text: str) -> Number | None:
    try:
        return Number(Fraction(text2num(re.sub("^a ", "one ", text), "en"))) if text[0].isalpha() else None
    except ValueError:  # as for "twenty twenty"
        return None


def _fraction(text: str) -> Number | None:
    """Only a proper one, since "24/7" and "50/50" are no amounts."""
    for sign, fraction in _FRACTION_SIGNS.items():
        text = text.replace(sign, f" {fraction}").strip()
    if latex := re.fullmatch(r"\\[dt]?frac\{?(\d{1,9}?)\}?\{?(\d{1,9})\}?", text):
        above, below = map(int, latex.groups())
        return Number(Fraction(above, below), step=Fraction(0)) if below else None
    parts = re.fullmatch(r"(?:(\d{1,30}) +)?(\d{1,9})/(\d{1,9})", text)
    if not parts or int(parts[2]) >= int(parts[3]):
        return None
    return Number(int(parts[1] or 0) + Fraction(int(parts[2]), int(parts[3])), step=Fraction(0))


def _in_digits(text: str, currency: str) -> Number | None:
    factor = 1
    if written := re.fullmatch(r"(.*\d) ?([a-z]+)", text):
        text, factor = written[1], (_FACTORS | _SHORT_FACTORS)[written[2]]
    text = text.replace("{,}", ",")
    if currency and _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(".", "").replace(",", ".")
    elif currency == "EUR" and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):  # "€1.500" is 1,500 in much of Europe
        return None
    if not (decimal := _DECIMAL.fullmatch(text)):
        return None
    step = factor * Fraction(10) ** (int(decimal["power"] or 0) - len(decimal["places"] or ""))
    return Number(factor * Fraction(text.replace(",", "")), step=step)
