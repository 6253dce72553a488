"""A scripted model for a corpus of opinions. It knows a few words, and a comment's side from how it starts."""

import json
import re

from tests.llm_server import completion

# For each word: its statement, side, theme, and the words whose statements it lies under and denies.
KNOWN = {
    "sick": ("Cars harm health.", "for", "Health", None, None),
    "fumes": ("Cars pollute the air.", "for", "Health", "sick", None),
    "din": ("Cars are loud.", "for", "Noise", None, None),
    "hushed": ("Cars are quiet.", "against", "Noise", None, "din"),
    "jobs": ("A ban costs jobs.", "against", "Work", None, None),
}
_REWORDED = {"Cars make smog.": "fumes", "Cars make us ill.": "sick"}
_WORDS = {text: word for word, (text, *_) in KNOWN.items()} | _REWORDED


def asked_in(request):
    return json.loads(request["messages"][1]["content"])


def opinionated(request):
    asked = asked_in(request)
    listed = asked.get("vocabulary", {})
    numbers = {_WORDS.get(text.partition(" (under")[0]): int(number) for number, text in listed.items()}
    if request["response_format"]["json_schema"]["name"] == "Entries":
        return completion({"entries": [_entry(int(n), text, numbers) for n, text in asked["comments"].items()]})
    if "drafts" in asked:
        said = {_WORDS[statement["text"]] for draft in asked["drafts"] for statement in draft}
    else:
        said = set(re.findall(r"\w+", " ".join(asked["comments"]).lower()))
    new = [word for word in KNOWN if word in said and word not in numbers]
    numbers |= {word: number for number, word in enumerate(new, len(listed) + 1)}
    return completion({"statements": [_statement(word, numbers) for word in new]})


def _statement(word, numbers):
    text, side, theme, under, denies = KNOWN[word]
    related = {"under": numbers.get(under, 0) if under else 0, "denies": numbers.get(denies, 0) if denies else 0}
    return {"number": numbers[word], "text": text, "side": side, "theme": theme, "comments": 2, **related}


def _entry(number, text, numbers):
    stance = {"Ye": "for", "No": "against"}.get(text[:2], "junk")
    words = [word for word in re.findall(r"\w+", text.lower()) if word in (*KNOWN, "zebras")]
    reasons = [{"statement": numbers.get(word, 0), "quote": word} for word in words]
    return {"comment": number, "stance": stance, "reasons": reasons}
