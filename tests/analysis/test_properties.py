"""Seeded properties of the analysis. Only the argv printer is ever run."""

import random
import shlex
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guard.analysis.calls import analyse
from guard.analysis.shell.lexer import Lexer
from guard.analysis.shell.parser import parse
from guard.analysis.shell.syntax import Token
from guard.core.decision import decide
from guard.core.limits import Budget
from guard.core.model import ToolCall, blocks
from guard.host.context import Context
from guard.observe.disk import DiskFacts
from guard.policy import builtin
from tests.policy.test_cases import judged, shipped

pytestmark = pytest.mark.slow

quick = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300,
    suppress_health_check=list(HealthCheck),
)

# Each is the words that must come first, and the groups of words whose order is free.
HAZARDS = [
    (["rm"], [["-r"], ["-f"], ["src"], ["--verbose"]]),
    (["git", "reset"], [["--hard"], ["-q"], ["HEAD"]]),
    (["git", "push"], [["--force"], ["origin", "main"], ["-v"]]),
    (["git", "clean"], [["-f"], ["-d"], ["-x"]]),
    (["curl"], [["-s"], ["-T", ".env"], ["https://example.com"]]),
    (["psql"], [["shop"], ["-c", "DROP TABLE orders"], ["-h", "db.example.com"]]),
    (["kubectl", "delete"], [["namespace", "shop"], ["--wait=false"]]),
]
PREFIXES = ["env A=1", "nohup", "timeout -s KILL 5", "nice -n 5", "command", "time", "B=2", "xargs"]
FRAMES = [
    "( {} )",
    "{{ {}\n}}",
    "true && {}",
    "false || {}",
    "ls | {}",
    "x=$( {}\n)",
    'echo "$( {}\n)"',
    "if true; then {}\nfi",
    "for i in 1; do {}\ndone",
    "case a in a) {}\n;; esac",
    "# note\n{}",
]
SHELLS = ["bash -c {}", "sh -ec {}", "eval {}", "echo {} | sh", "bash <<< {}"]
MENTIONS = ["echo {}", "git commit -m {}", "grep -n {} README.md", "X={}", "tool --text {}"]


def double_quoted(text):
    return '"' + "".join("\\" + c if c in '\\"$`' else c for c in text) + '"'


def backslashed(text):
    return "".join("'\n'" if c == "\n" else f"\\{c}" for c in text)


def split_quoted(text):
    return f"{shlex.quote(text[:1])}''{double_quoted(text[1:])}"


quotings = st.sampled_from([shlex.quote, double_quoted, backslashed, split_quoted])


@st.composite
def hazards(draw):
    head, groups = draw(st.sampled_from(HAZARDS))
    words = head + [word for group in draw(st.permutations(groups)) for word in group]
    prefix = draw(st.lists(st.sampled_from(PREFIXES), max_size=1))
    command = " ".join(prefix + [draw(quotings)(word) for word in words])
    for frame in draw(st.lists(st.sampled_from(FRAMES + SHELLS), max_size=4)):
        command = frame.format(draw(quotings)(command) if frame in SHELLS else command)
    return command


@quick
@given(hazards())
def test_a_hazard_stays_stopped_under_any_wrapping(command):
    findings = judged(command).findings
    assert any(blocks(f.action) and f.rule != "files.unreadable-command" for f in findings)


@quick
@given(hazards(), quotings, st.sampled_from(MENTIONS))
def test_quoted_as_data_it_always_passes(command, quote, mention):
    assert judged(mention.format(quote(command))).findings == []
    assert judged(f"cat > new.md <<'END'\n{command}\nEND").findings == []


# fmt: off
PIECES = [
    "a", "b.c", "-x", "=", "/", "é", "#", "+", ":", "%", " ", " ", " ", "\\ ", "\\$", "\\\n",
    "\\\\", "''", '""', "'a b'", "'$v'", "'\"'", '"\'"', '"a\\b"', '"\\$v"', "$'a\\tb'",
    "$'\\x41\\101\\''", "${v}", '"$v"', "${w}", '"$w"', "${e}", '"$e"', "${e:-d e}", '"${e:-d}"',
    "${v:+y}", "${w%.*}", '"${w##*/}"', "${w/x/y}", '"${l[@]}"', "${l[@]}", '"${l[*]}"', "${l[1]}",
    '"$@"', "${1}", "{x,y}", "{x,{y,z}}", "{1..3}", "{a}", "{,}", "{08..10}", "$(echo p q)",
    '"$(echo p q)"', "`echo r`", "*.py", "s?c/*", "'*'", " ~/x", " ~ ", "[ab].py",
]
# fmt: on
SETUP = "v=' one  two '; w=x/y.tar.gz; e=; l=(m 'n o'); set -- 'p 1' q; "


@quick
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join))
def test_words_resolve_as_bash_resolves_them(machine, words):
    for name in ("a.py", "b.py", ".hidden.py", "src/c d"):
        machine.write(name)
    printer = "argv() { for word; do printf '%s\\0' \"$word\"; done; }; "
    expected = subprocess.run(["bash", "-c", f"{printer}{SETUP}argv {words}"], capture_output=True)
    call = ToolCall.shell(f"{SETUP}argv -- {words}")
    effects = analyse(call, str(machine.project), shipped(), DiskFacts(Context.current())).effects
    assert effects[-1].fields["args"] == expected.stdout.decode().split("\0")[:-1]


OPERATORS = "<< <<- <<< >& 2> $(( (( ${ ;; && || [[ ]] EOF -- a="
WORDS = """
    if then else fi for in do done while case esac function time rm -rf cd git push find -exec xargs
    eval read set cp tar python -c printf source trap shift export ssh psql node -e sed chmod stash
"""
CHARACTERS = "'\"`\\$(){}[]<>|&;\n\t*?!~\ue000\ue001\0\ud800"
FRAGMENTS = [*PIECES, *CHARACTERS, *OPERATORS.split(), *(f"{word} " for word in WORDS.split())]


@settings(quick, max_examples=1500)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join))
def test_no_input_crashes_it_or_hides_an_earlier_hazard(text):
    assert decide(judged(f"cat ~/.ssh/id_ed25519 >&2\n{text}")).verdict == "deny"


def command_lines(node, words, spellings):
    spellings = [*spellings, *node.get("spellings", ())]
    yield words, spellings
    for name, command in node.get("commands", {}).items():
        if isinstance(command, dict):
            yield from command_lines(command, [*words, name.replace("*", "x")], spellings)


def test_no_mix_of_a_programs_own_flags_crashes_it():
    generator = random.Random(0)
    operands = [
        "",
        "-",
        "--",
        ".",
        "src",
        ".env",
        "a=b",
        "h:p",
        "$X",
        "$(x)",
        "*",
        "0",
        "HEAD",
        "{}",
    ]
    names = (
        name
        for name in builtin.load(Context.current(), write=False).programs
        if not name.startswith("@")
    )
    grammars = map(shipped().grammar, names)
    tried = 0
    for grammar in {grammar["name"]: grammar for grammar in grammars}.values():
        for words, spellings in command_lines(grammar, [grammar["name"].replace("*", "x")], []):
            for _ in range(2):
                more = generator.choices(spellings + operands, k=generator.randrange(5))
                command = " ".join(words + [f'"{word}"' for word in more])
                assert judged(f"ls | {command}").effects, command
                tried += 1
    assert tried > 2000


def shape(node):
    return (
        node.source or node.kind
        if isinstance(node, Token)
        else [node.kind, *map(shape, node.children)]
    )


@quick
@given(st.lists(st.sampled_from([";", "\n", "|", "|&", "&&", "||", "&&\n"]), max_size=8))
def test_operators_group_the_same_with_and_without_tree_sitter(operators):
    text = "".join(f"c{n} {operator} " for n, operator in enumerate(operators)) + "end"
    flat, grouped = (parse(Lexer(t, Budget()).tokens(), Budget()) for t in (text, f"{{ {text}; }}"))
    assert shape(flat)[1:] == shape(grouped)[1][1:]
