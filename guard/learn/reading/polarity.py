"""Which things a sentence bans, and what it says about how and where."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from guard.learn.reading import lexicon, spans
from guard.learn.reading.lexicon import conventions, english, kind, unknown, whole
from guard.learn.reading.things import MARK, Thing, Things

_RUN = r"§\d+(?:(?:,? (?:or|and|nor) |, ?| ?/ ?)§\d+)*"
_BREAK = r"\s*(?:[\u2014\u2013\u2192:()]|\s--?\s|->|=>)\s*"
_ADVICE = r",(?: and| but| just)? (?=(?:use|run|always|prefer|it|it's|they|we|i|you|make|create)\b)"
_CONJUNCTION = re.compile(r",? (?:or|and|nor) |, ?| ?/ ?")
_EXAMPLES = r"(?:like|such as|including|e\.g\.?,?|i\.e\.?,?)"
_PLACE = r"\b(?:in|inside|under|within|to|into) "


@dataclass
class Ban:
    thing: Thing
    verbs: frozenset[str]  # kinds of `english.yaml`; none in "no `eval`"
    words: str  # the part of the sentence that names it
    asks: bool = False  # the person may allow it
    places: list[str] = field(default_factory=list)
    command: str = ""  # the command that a banned flag goes with
    without: str = ""  # the marked words after "without"


def sentences(marked: str) -> list[str]:
    parts = re.split(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!vs)[.!;?]+(?:\s+|$)", marked)
    return [part.strip() for part in parts if re.search(r"\w", part)]


def favoured(marked: str) -> str:
    """The text without what its negative cues govern."""
    cue = kind("bans", "contrasts").pattern
    end = rf"[.!;](?:\s|$)|[\u2014\u2013)\u2705\u2192]|\s--?\s|{_ADVICE}|$"
    text = ". ".join(_without_asking(sentence)[0] for sentence in sentences(marked))
    return re.sub(rf"(?:{cue}).*?(?={end})", " ", text)


def handed_down(lead: str, *, has_verb: bool) -> str:
    """What a heading or a leading line puts before each item, if it bans them all."""
    text = "".join(sentences(lead)[-1:])
    if re.search(r"\bdo(?:'?s)? ?(?:and|&|/)", text):
        return ""
    asks, verbs = bool(re.search(r"\bask (?:first|before)\W*$", text)), []
    if cue := kind("bans").search(text):
        rest = kind("asking").sub("", text[cue.end() :])
        verbs = [match[0] for match in lexicon.verbs().finditer(rest) if match[0] != "do"]
        if unknown(re.sub(r"\b(?:or|things|rules|list)\b", "", lexicon.verbs().sub("", rest))):
            return ""
        asks = bool(kind("asking").search(text))
    elif not (asks or kind("banning_headings").search(text)):
        return ""
    verbs = verbs or ["run"] * ("commands" in text) or ["edit"] * ("files" in text)
    return ("ask before " if asks else "never ") + ("" if has_verb else " or ".join(verbs) + " ")


class Polarity:
    """`subject` is what "it" stands for, where a ban names nothing itself."""

    def __init__(self, things: Things, subject: str = "") -> None:
        self._things = things
        self._subject = subject

    def bans(self, sentence: str) -> Iterator[Ban]:
        sentence, asks = _without_asking(sentence)
        sentence = self._in_active_voice(sentence)
        cues = list(kind("bans", "contrasts").finditer(sentence))
        cues = [cue for cue in cues if _is_ban(cue, sentence)]
        for cue, end in zip(cues, [*(c.start() for c in cues[1:]), len(sentence)], strict=False):
            is_contrast = bool(kind("contrasts").fullmatch(cue[0]))
            places = self._setting(sentence[: cue.start()], is_contrast=is_contrast)
            if places is not None or (asks and not sentence.startswith(("if", "on "))):
                text = sentence[cue.end() : end]
                if kind("contrasts").match(sentence, end):  # what is favoured over the next one
                    text = re.sub(r"§\d+\W*$", "", text)
                for ban in self._governed(text, cue[0]):
                    ban.asks, ban.places = asks, ban.places or places or []
                    yield ban

    def _in_active_voice(self, sentence: str) -> str:
        """`§0 must not be edited` and `§0 is read-only` become `never edit §0`."""
        passive = rf"(?:{kind('bans').pattern}) be "
        ends = {passive: "", kind("banned").pattern: "use", kind("untouchable").pattern: "edit"}
        for pattern, verb in ends.items():
            found = re.search(pattern, sentence)
            if found and (named := re.search(_RUN, sentence[: found.start()]) or None):
                before, after = sentence[: named.start()], sentence[named.end() : found.start()]
                rest = sentence[found.end() :]
                done = None if verb else lexicon.verbs().match(rest)
                is_named = before.endswith("(") or not unknown(lexicon.verbs().sub("", before))
                says_why = re.search(r"\b(?:is|are) .* and $", after)
                if (verb or done) and is_named and (says_why or not unknown(after)):
                    verb, rest = (done[0], rest[done.end() :]) if done else (verb, rest)
                    return f"never {verb} {named[0]}{rest}"
            elif found and verb == "edit" and self._subject:
                return f"never edit {self._subject}"
        return sentence

    def _setting(self, before: str, *, is_contrast: bool) -> list[str] | None:
        """Where the ban holds, by the words before its cue. None if they put a condition on it."""
        clauses = re.split(rf"{_BREAK}|,\s*|\s(?:and|but|so|with)\s", before)
        places: list[str] = []
        for index, clause in enumerate(clauses):
            is_own = index == len(clauses) - 1 and not is_contrast
            if not unknown(clause):
                continue
            if (is_own or kind("conditions").match(clause)) and (found := self._places(clause)):
                places = found
            elif (
                is_own
                or kind("conditions").match(clause)
                or (kind("narrow_headings").search(clause) and f"{clause}:" in before)
            ):
                return None
        return places

    def _places(self, text: str) -> list[str]:
        paths = self._things.paths(text)
        if paths and len(paths) == len(unknown(_CONJUNCTION.sub(" ", text))):
            return paths
        named = re.sub(rf"^\s*(?:{_PLACE}|for )", "", text).strip()
        return next(
            (list(p) for form, p in english()["places"].items() if re.fullmatch(form, named)), []
        )

    def _governed(self, text: str, cue: str) -> Iterator[Ban]:
        is_contrast = bool(kind("contrasts").fullmatch(cue))
        # After "never" an unknown word is a verb, which may give any meaning to what follows.
        takes_nouns = is_contrast or cue in ("no", "avoid")
        text = _opening(text)
        if is_contrast:  # the purpose is that of the favoured thing too
            text = re.sub(r"(?<=\d) to [a-z].*", "", text)
            if all(spans.is_own_name(thing.text) for thing in self._things.within(text)):
                text = re.sub(r"(?<=\d) for [a-z].*", "", text)
            text = re.sub(r"^\w+ \d+ (?=§)", "", text)  # the older version that had it
        text, _, without = text.partition(" without ")
        text, places, command = self._qualified(text)
        verbs: frozenset[str] = frozenset()
        pending: set[str] = set()  # "edit" in "never edit or delete §0"
        found: list[Ban] = []
        parts = _CONJUNCTION.split(text)
        for index, part in enumerate(parts):
            bare, own = _without_verbs(part)
            named, rest = self._things.within(part), self._leftover(bare, text)
            if own:
                verbs = frozenset(own | pending)
            pending = set(verbs) if own and not named and not rest else set()
            if not rest:
                found += [Ban(thing, verbs, part) for thing in named]
            elif index and kind("conditions").match(part):
                return  # "§0, for new tests"
            elif (
                named and index == len(parts) - 1 and not own and unknown(part.split("§")[0]) == []
            ):
                return  # "§0 or §1 for money": the last words narrow them all
            elif named or not (verbs or index or (takes_nouns and len(rest) < 3)):
                break
        if not self._things.within(text) and pending and not is_contrast and not without:
            found = [Ban(thing, verbs, text) for thing in self._things.within(self._subject)]
            found = [ban for ban in found if verbs & {"edit", "stage", "delete", "run"}]
        for ban in found:
            ban.places, ban.command, ban.without = places, command, without
            yield ban

    def _qualified(self, text: str) -> tuple[str, list[str], str]:
        """The text without the place or the command that it ends in, and those."""
        for start in re.finditer(rf"{_PLACE}|\b(?:with|on) ", text):
            head, tail = text[: start.start()].rstrip(), text[start.start() :]
            if MARK.search(head):
                commands = self._things.commands(tail)
                if commands and len(unknown(tail[len(start[0]) :])) == 1:
                    return head, [], commands[0]
                if places := self._places(tail):
                    return head, places, ""
        return text, [], ""

    def _leftover(self, part: str, whole_text: str) -> list[str]:
        """The words of a part that may narrow or change its meaning."""
        for thing in self._things.within(whole_text):
            if thing.topic and (within := conventions()["topics"][thing.topic].get("within")):
                part = re.sub(whole(within), " ", part)
        if self._things.paths(part):
            # "the protobuf files in §0" are still the files in §0.
            part = re.sub(r"(?:[\w-]+ ){1,2}(?=(?:files|code|output) (?:in|under) )", "", part)
            if all(path.endswith("/") for path in self._things.paths(part)):
                part = re.sub(r"(?<=\d) [a-z]+s\b", "", part)
        return unknown(MARK.sub(" ", part))


def _without_verbs(part: str) -> tuple[str, set[str]]:
    """Only the words before a thing are verbs: in "§0 calls" the second is a noun."""
    head, mark, tail = part.partition("§")
    found = {str(match.lastgroup) for match in lexicon.verbs().finditer(head)}
    tail = re.sub(r"\bimports?\b", "", tail)
    return lexicon.verbs().sub(" ", head) + mark + tail, found


def _opening(text: str) -> str:
    """What a cue governs: up to the next break, but with the examples that follow a bare verb."""
    text = re.sub(r"^[\s:]*(?:(?:with|via|by|through) )?", "", text)
    listed = re.match(
        rf"([^§:(]*?)(?:,? {_EXAMPLES} |\s*[:(]\s*(?:{_EXAMPLES} )?)({_RUN})\)?", text
    )
    if listed:
        bare, verbs = _without_verbs(listed[1])
        is_class = verbs & {"run", "edit", "stage"} or re.search(r"\bcommands\b", listed[1])
        if is_class or not unknown(bare):
            text = (
                " ".join([*(m[0] for m in lexicon.verbs().finditer(listed[1])), listed[2]])
                + text[listed.end() :]
            )
    end = rf"{_BREAK}|{_ADVICE}|,? {kind('reasons').pattern}|,? (?:and|but) (?:always|use|$)|\u2705"
    return re.split(end, text)[0].strip(" ,")


def _without_asking(sentence: str) -> tuple[str, bool]:
    """`ask before §0` and `only §0 when asked` become `never §0`, with True."""
    text = kind("asks_first").sub("never", kind("asking").sub("", sentence))
    if re.search(r"\bonly\b", text) and kind("only_if_asked").search(text):
        text = "never " + re.sub(r"\bonly\b", "", kind("only_if_asked").sub("", text)).strip()
    return text.strip(), text != sentence


def _is_ban(cue: re.Match[str], sentence: str) -> bool:
    before, after = sentence[: cue.start()], sentence[cue.end() :]
    if cue[0] == "no":
        return not re.match(r"\s*(?:[,:]|no\b|we\b|use\b|$)", after)
    if cue[0] in ("stop", "quit"):
        return bool(re.match(r" (?:\w+ing\b|with\b|§)", after))
    if not kind("contrasts").fullmatch(cue[0]):
        return True
    if cue[0] == "over" and "prefer" not in before:
        return False
    is_described = re.search(r"\b(?:does|did|is|are|was|has|have|it's|if) $", before)
    is_choice = MARK.search(before) or kind("favours").search(sentence)
    return bool(is_choice) and not is_described
