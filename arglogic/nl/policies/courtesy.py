"""Set phrases that state no rule, give no fact and make no claim."""

import re

_COURTESY = re.compile(
    r"(?i)(?:hi|hello|good (?:morning|afternoon)|sorry|(?:thanks|thank you)(?: for (?:asking|your order))?"
    r"|welcome(?: to (?:our |the )?\w+(?: (?-i:[A-Z])\w+)*)?|we want you to be happy(?: with your \w+)?"
    r"|(?:i )?hope (?:this|that) helps|happy to help"
    r"|let (?:me|us) know if you (?:need anything else|have (?:any )?(?:other |more )?questions))\W*"
)


def is_courtesy(sentence: str) -> bool:
    return bool(_COURTESY.fullmatch(sentence))
