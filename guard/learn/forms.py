"""The plain forms of instruction, as regular expressions over one clause.

Each code span has been replaced by its number between backticks, so its text is never prose.
"""

from __future__ import annotations

import re

from guard.learn.words import words

CODE = r"`\d+`"
_TOOLS = "|".join(map(re.escape, sorted(words()["tools"], key=len, reverse=True)))
THING = rf"(?:{CODE}|\b(?:{_TOOLS})(?: install| add)?(?![\w-]))"
_THINGS = rf"{THING}(?:(?:, ?| ?/ ?|,? (?:or|and|nor) ){THING})*"

NEVER = (
    r"(?:please )?(?:you |agents? |we )?(?:(?:must|should|may|shall) (?:not|never)|mustn't|never"
    r"|are not allowed to|do not|don't|avoid|under no circumstances)(?:,? ever,?)?"
)
_ALWAYS = (
    r"(?:please )?(?:you |we )?(?:(?:must|should|always|make sure to|be sure to|remember to) )*"
)
# Words that add nothing to a rule.
HERE = (
    r"(?:,? (?:directly|manually|by hand|yourself|ever|at all|here|anywhere|everywhere"
    r"|automatically|under any circumstances|for any reason|(?:in|for|on) (?:this|the)"
    r" (?:repo|repository|project|codebase|monorepo|workspace)))*"
)
_PURPOSE = (
    r"(?: (?:for|to|as) (?:(?:all|any|the|our|new(?! tests)|every|python|node|js|install"
    r"|installing|add|adding|manage|managing|run|running|and) )*(?:everything|commands|packages"
    r"|dependencies|deps|installs|tests|(?:package|dependency) (?:management|manager|operations)"
    r"|formatting|linting|logging))?"
)

_EXPRESSLY = r"(?:(?:explicitly|specifically) )?"
ASKING = (
    r",? (?:without (?:first )?(?:asking|checking with|(?:(?:my|the|explicit|express|prior|user"
    r"|user's) )*(?:permission|approval|confirmation|consent))"
    rf"|unless {_EXPRESSLY}(?:asked|told|instructed|requested)"
    rf"|unless (?:i|the user) {_EXPRESSLY}(?:asks?|requests?|says? so|tells? you))"
    r"(?: (?:me|the user|by the user|first|to|for it|it|to do so))*$"
)
ONLY_WHEN_ASKED = (
    rf"^only (.+?) (?:when|if) (?:(?:i|the user) {_EXPRESSLY}asks?|{_EXPRESSLY}(?:asked|requested))"
    r"(?: you)?(?: to)?$"
)
ASK_BEFORE = (
    r"^(?:always )?(?:ask|check with|confirm"
    r"|get (?:explicit )?(?:approval|permission|confirmation))"
    r"(?: (?:me|the user|with the user|for (?:permission|confirmation)|first))* before(?: you)?"
)

_DOING = r"run(?:ning)?|execut(?:e|ing)|invok(?:e|ing)|us(?:e|ing)|call(?:ing)?|pass|add|leave"
BANS = (
    rf"(?:{NEVER}(?: manually)?(?: (?P<verb>{_DOING}))?|no)(?: the)? (?P<bad>{_THINGS})"
    rf"(?: (?:commands?|flag|statements?|calls?|comments?))?{HERE}",
    rf"(?:(?P<verb>running|using) )?(?P<bad>{_THINGS}) (?:is|are) (?:strictly )?"
    rf"(?:forbidden|banned|prohibited){HERE}",
)

_USE = rf"{_ALWAYS}(?:this (?:project|repo) )?(?:only )?(?P<verb>use|run|prefer)s?"
_VERSUS = (
    r"(?:,? (?:and )?(?:not|never)|,? (?:instead of|rather than)| over)"
    r"(?: with| via)?(?: plain| bare| raw| (?:the|a) system(?:-wide)?)?"
)
_GOOD, _BAD = f"(?P<good>{_THINGS})", f"(?P<bad>{_THINGS})"
CHOICES = (
    rf"{_USE}(?: (?:the )?tests (?:with|via))? {_GOOD}{_PURPOSE}{HERE}"
    rf"{_VERSUS} {_BAD},?{_PURPOSE}{HERE}",
    rf"(?P<verb>){_GOOD}{_VERSUS} {_BAD}",
)

EDITING = r"(?:edit|modif(?:y|i)|touch|chang|alter|updat|write to|hand-edit)(?:e|ing)?"
READING = r"read(?:ing)?|open|print|access"
DELETING = r"delet(?:e|ing)|remove"
STAGING = r"commit|stage|check in"
_HANDLING = f"(?:{EDITING}|{READING}|{DELETING}|{STAGING})"
_PLACE = (
    r"(?:(?:the|any|anything|files?|code|generated|existing|migrations|contents|in|under|inside"
    r"|of) )*"
    rf"{CODE}(?: (?:directory|directories|folders?|files?|dir))?"
)
_PLACES = rf"(?P<places>{_PLACE}(?:(?:, |,? (?:or|and|nor) ){_PLACE})*)"
PROTECTIONS = (
    rf"{NEVER}(?: manually| directly)? (?P<verbs>{_HANDLING}(?:(?:, |,? or |/){_HANDLING})*)"
    rf" {_PLACES}{HERE}",
    rf"{_PLACES} (?:must|should) (?:not|never) be (?P<verbs>{EDITING})ed{HERE}",
    rf"{_PLACES} (?:is|are) (?P<verbs>read-only|off[- ]limits)",
)
GENERATED = rf"{_PLACE}(?= (?:is|are) (?:auto-?)?generated)"
EDIT_IT = rf"{NEVER}(?: manually)? {EDITING}(?: it| them)?{HERE}"

BEFORE = r"(?:before|prior to) (?P<occasion>.+?)"
_RUN_STEPS = (
    rf"{_ALWAYS}run (?P<steps>{_THINGS})"
    r"(?: first| locally| to (?:check|verify|format|catch)(?: \w+){1,3})?"
)
ORDERS = (
    f"{_RUN_STEPS} {BEFORE}",
    f"{BEFORE},? {_RUN_STEPS}",
    rf"(?:(?:make sure|ensure)(?: that)? )?(?P<steps>{_THINGS}) (?:must )?pass(?:es)? {BEFORE}",
    rf"{NEVER} (?P<occasion>.+?) without (?:first )?running (?P<steps>{_THINGS})(?: first)?",
)

# A heading, or a line above a list, that makes a ban of each item.
FORBIDDING = (
    r"(?:never|do not|don't)(?: (?P<verb>run|execute|use|edit|modify|touch|read))?"
    r"(?: (?:any of )?(?:these|the following)(?: commands| files)?)?"
    r"|(?:forbidden|banned|prohibited)(?P<commands> commands)?"
)
ASK_FIRST = r"(?:always )?ask (?:first|before)"
# Headings under which an instruction may be about one part of the work, and not all of it.
NARROW_HEADING = (
    r"`|\b(?:front-?end|back-?end|mobile|legacy|ios|android|windows|macos|linux|production|ci"
    r"|apps?|services?|server|client|sdk|website)\b"
)
NARROW_OCCASION = (
    r"\b(?:(?<!making )changes|releas\w+|deploy\w*|migrations?|database|docs|schema)\b"
)
ON_FAILURE = r"if (?:it|they|any|this|that|either)\b"
# A label that does not narrow what follows it.
LABEL = (
    r"^(?:(?:very |extremely )?important|critical|note|warning|caution|rule(?: \d+)?|reminder"
    r"|remember|mandatory|required|git|security|safety|tests?|testing|tooling|style|dependencies"
    r"|package manage(?:r|ment)|generated (?:code|files)|secrets|lint(?:ing)?|formatting)"
    r"(?: ?[:!]| -) *"
)
CONDITION = r"(?:when(?:ever)?|if|during|while|until|after|before|on|in|inside|for|otherwise)\b"
EXCEPTION = (
    r"\b(?:unless|except|exceptions?|fine|ok|okay|allowed|acceptable|only|but|skip|optional"
    r"|exempt|you (?:can|may|must)|not (?:needed|required|necessary)|does(?: not|n't) apply)\b"
)
# Words that leave a banned command allowed, if it is run in some other manner.
MANNER = (
    r"\b(?:single|specific|individual|targeted|(?:whole|entire) (?:test )?suite"
    r"|(?:back|fore)ground)\b"
)

# `use X (not Y)` and `use X - not Y` are one clause, and so is `before Y, run X`.
ASIDE = r"\s*(?:\(|[\u2014\u2013] ?|-+ )(not|never) (?=[`a-z])(?!use|run|edit)"
LEADING_BEFORE = r"((?:^|[.!;] )before [^,.:]+)[,:]"
BREAK = (
    r"[.!;]+(?:\s+|$)|\s*[\u2014\u2013]\s*| --? |: |\s*[()]\s*|,? "
    r"(?:because|since|so that|as (?=it|they))"
    r"|,? and (?=never|do not|don't|always)"
    r"|, (?=(?:use|run|it|it's|they|you'll|which|always|the|stage|even) )"
    r"|(?<=generated), (?=never|do not|don't)"
)


def fully(patterns: str | tuple[str, ...], text: str) -> re.Match[str] | None:
    """The first of the patterns that accounts for the whole text."""
    each = (patterns,) if isinstance(patterns, str) else patterns
    return next(filter(None, (re.fullmatch(pattern, text, re.I) for pattern in each)), None)
