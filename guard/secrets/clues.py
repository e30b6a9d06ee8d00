"""What gives a secret away in a record: its flag, its name or its look.

Each clue is a pair: lower-case hints, one of which the text must hold before the pattern is even
compiled, and a pattern whose group `secret` is what gets masked. Every repeat is bounded or cannot
be entered twice over the same text, so matching takes linear time. Groups are made atomic
with `(?>...)`, because early releases of Python 3.11 get `(...)*+` wrong.
"""

from __future__ import annotations

# What a name says that it holds. A bare `key` or `pass` is too common in code to count.
NAME_HINTS = (
    *("pass", "pwd", "secret", "token", "key", "credential", "auth", "cookie", "_pat", "_pw"),
    *("dsn", "salt"),
)
NAME = (
    r"(?:(?i:pass(?:word|wd|phrase|code)|secret|token|credentials?|[_-](?:pass|pwd?|pat|dsn|salt)"
    r"|(?:api|access|secret|private|account|auth|master|license|signing|encryption|app)[_.-]?key"
    r"|(?<!sort)(?<!primary)(?<!foreign)(?<!cache)[_-]key"
    r"|(?<![a-z])(?:auth(?!: )|(?:pass|pwd)(?==[^/$])))"
    r"|(?<![A-Z])(?:PASSWORD|SECRET|TOKEN|KEY|AUTH)_[A-Z\d_]{1,40}+(?<!_FILE)(?<!_PATH)(?<!_NAME)"
    r"(?<!_SOCK)(?<!_DIR)(?<!_URL)(?<!_ID)(?<!_OK)"
    r"|KEY|(?<![A-Z])(?:PASS(?!: )|SECRETS|TOKENS(?<!MAX_TOKENS))|(?<=[a-z])Pass)"
    r"(?i:[_-]?(?:base|b64|base64|value|data|string|binary|hash|prod|live|dev|test|old|new"
    r"|\d{1,3}))?"
)

# A shell word or a string literal, perhaps inside other quotes. One left open ends with its line.
_VALUE = (
    r"""(?P<secret>\\"[^"\n]*+"|(?:\$?'[^'\n]*+'?|"(?>(?:[^"\\\n]+|\\.)*)"?|(?!\\n)[^\s'"`;&|<>])"""
    r"""(?>(?:\\[^n\n"]|[^\s'"`;&|<>\\]+|&(?![&\s]|\w{1,40}=)|'[^'\s]{1,200}')*))"""
)
_GAP = r"(?:[ \t]++|(?<=\\)\n[ \t]*+)"
_ARGUMENTS = rf"(?:{_GAP}(?!&&|\|)\S++(?<!;)){{0,24}}?{_GAP}"
_START = r"(?<![\w-])"
_QUOTE = r"""\\?["']"""
# Commands that take a secret on their input.
_READERS = (
    r"sudo -S|-stdin|--with-token|chpasswd|\b(?:secrets?|env) (?:set|put|add|create|versions)\b"
    r"|\blogin\b|\bpass insert|secret-tool store|keyring set|passphrase-fd"
)
_READER_HINTS = (
    *("sudo -s", "-stdin", "--with-token", "chpasswd", "secret", "env ", "login", "pass"),
    "keyring",
)


def _flag(programs: str, flags: str) -> str:
    return rf"\b(?:{programs}){_ARGUMENTS}(?:{flags})(?!-){_VALUE}"


def _tokens(prefixes: str, length: int) -> tuple[tuple[str, ...], str]:
    choices = prefixes.replace(".", r"\.").replace(" ", "|")
    start = r"(?:(?<![A-Za-z0-9])|(?<=\\n))"
    body = rf"[\w-]{{{length},}}+(?:\.[\w-]{{16,}}+){{0,2}}"
    return tuple(prefixes.lower().split()), rf"{start}(?P<secret>(?:{choices}){body})"


CLUES: tuple[tuple[tuple[str, ...], str], ...] = (
    (
        ("private key",),
        r"BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?P<secret>(?:(?!-----)[\w+/=\s\\:,-]){16,})",
    ),
    _tokens("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- dckr_pat_ ATATT ATBB", 16),
    _tokens("sk- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ gsk_ xai- pplx- r8_", 16),
    _tokens("xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp- SG. shpat_ shpss_ lin_api_ PMAK-", 10),
    _tokens("AIza ya29. GOCSPX- dop_v1_ doo_v1_ hvs. hvb. sbp_ glsa_ tskey- AGE-SECRET-KEY-", 20),
    _tokens("pypi-Ag sntrys_ rubygems_ dp.pt. dp.st. nfp_ pul- fo1_", 30),
    (("npm_", "hf_", "dapi"), r"\b(?P<secret>(?:npm_|hf_|dapi)[A-Za-z0-9]{30,}+)"),
    (("akia", "asia"), r"(?<![A-Z0-9])(?P<secret>A[KS]IA[A-Z0-9]{16,}+)"),
    (("eyj",), _START + r"(?P<secret>eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+)"),
    (
        ("hooks.slack.com", "/api/webhooks/", "api.telegram.org"),
        r"(?:slack\.com/services/|/api/webhooks/|telegram\.org/bot)(?P<secret>[\w/:-]{16,}+)",
    ),
    (
        ("://",),
        r"""://[^\s/:'"]{0,200}+:(?!\d{1,5}/)(?P<secret>(?:(?!://)[^\s'"]){1,256}?)"""
        r"""@(?![^\s/@'"]{0,200}+@)""",
    ),
    (("://",), r"://(?P<secret>[\w-]{20,200}+)(?::[\w\[\]-]{0,20})?@"),
    (
        ("authorization",),
        r"""(?i:authorization)\\?["']?\]?[ \t]{0,8}[:=][ \t]{0,8}f?\\?["']?"""
        r"""(?>(?i:(?:bearer|basic|token|digest|negotiate|api-?key|bot) {1,8})?)"""
        r"""(?P<secret>[^\s'"\\]++)""",
    ),
    (("bearer ",), r"(?i:bearer) (?P<secret>(?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{12,}+)"),
    (("cookie",), r"""(?i:cookie)["']?: {0,8}["']?(?P<secret>[\w.-]{1,80}=[^\n'"\\]++)"""),
    (("key=", "sig"), r"[?&](?:key|sig|[\w-]{0,12}[Ss]ignature)=(?P<secret>[\w%.+/=-]{8,}+)"),
    (NAME_HINTS, rf"""{NAME}(?:\\?["']\]?)?(?:=(?!=)|[ \t]{{1,8}}:?=>?[ \t]{{1,8}}){_VALUE}"""),
    # Without a space or a quote, `name:` is more often part of an ARN, an image or a path.
    (NAME_HINTS, rf"""{NAME}(?:\\?["'] ?: ?|:[ \t]{{1,8}}|:(?=["']))(?![{{\[]){_VALUE}"""),
    (("-h", "--header"), rf"""(?:-H|--header)[ =]?["']?[\w-]{{0,40}}?{NAME}:(?! ){_VALUE}"""),
    (
        NAME_HINTS,
        rf"{_START}(?:--?(?!no-)(?=\w)[\w-]{{0,30}}?|--?|(?:set|setx|ENV|-g?x) [\w/:.-]{{0,60}}?)"
        rf"(?:{NAME}|(?<=--)(?:pass|pwd?|cookie))(?:[ \t]|\\\n){{1,16}}(?![-\\]){_VALUE}",
    ),
    (NAME_HINTS, rf"""["']--[\w-]{{0,30}}?{NAME}["'],? (?!["']-){_VALUE}"""),
    (NAME_HINTS, rf"<\w{{0,30}}?{NAME}>(?P<secret>[^<\s]++)</"),
    (("key=",), r"\bkey=(?P<secret>(?=[\w-]{0,40}\d)[\w-]{8,}+)(?![.(\[])"),
    (("--from-literal",), rf"""--from-literal[ =]["']?[\w.-]{{1,80}}={_VALUE}"""),
    (
        ("htpasswd",),
        rf"\bhtpasswd -[a-zA-Z]{{0,4}}b[a-zA-Z]{{0,4}} \S{{1,200}} \S{{1,80}} {_VALUE}",
    ),
    (("curl",), _flag("curl", r"""-b (?=["']?[\w.-]{1,80}=)""")),
    (("pass:",), rf"\s-(?:pass|passin|passout|password) pass:{_VALUE}"),
    (
        ("password", "identified by"),
        rf"""(?i:password|identified by)[ (](?=\\?["']\S){_VALUE}""",
    ),
    (("password ",), rf"\blogin \S{{1,100}}\s{{1,8}}password {_VALUE}"),
    (
        ("password is", "passphrase is", "token is", "key is", "secret is"),
        r"(?i:password|passphrase|token|key|secret) is:? (?P<secret>(?=\S{0,40}[\d_!@#])\S{6,}+)",
    ),
    (("mysql", "mariadb", "7z"), _flag(r"mysql\w{0,8}|mariadb|7za?", "-p")),
    (("sshpass", "mongo", " login"), _flag(r"sshpass|mongo\w{0,8}|login", "-p ?")),
    (("redis-cli", "valkey-cli"), _flag("redis-cli|valkey-cli", "-a ")),
    (("sqlcmd", "zip", "ssh-keygen"), _flag("sqlcmd|zip|unzip|ssh-keygen", "-P ?|-N ")),
    (("ldap",), _flag(r"ldap\w{3,8}", "-w ")),
    (("secret set",), _flag("secret set", "-b |--body[ =]|--value[ =]")),
    (("put-parameter",), _flag("put-parameter", "--value[ =]")),
    (("twine", "publish"), _flag("twine|(?:poetry|uv|hatch) publish", "-p ?|-a ")),
    (("nuget",), _flag("nuget", "-k ")),
    (("-password",), _flag(r"add-\w{1,10}-password", "-w ")),
    (("storepass", "keypass"), rf"\s-\w{{0,4}}(?:store|key)pass {_VALUE}"),
    (
        ("login", "auth", "unseal", "pypi-token"),
        r"\b(?:(?:cargo|vault|bao|wandb|ovsx) login|snyk auth|(?:add-)?authtoken|operator unseal"
        r"|pypi-token\.[\w-]{1,40})(?: --?(?:registry|host|address) \S{1,200}| -\S{1,200}){0,6}"
        rf" (?!-|\w{{1,20}}=[^=\s]){_VALUE}",
    ),
    (
        ("secret",),
        rf"(?:secrets set|config set --secret) (?!-)[^\s=]{{1,80}} (?!-|\w{{1,80}}=){_VALUE}",
    ),
    (NAME_HINTS, rf"""\({_QUOTE}[\w.-]{{0,60}}?{NAME}{_QUOTE}, {{0,8}}(?={_QUOTE}){_VALUE}"""),
    # Kubernetes, ECS and .NET give a setting's name and its value as two fields.
    (
        ("value",),
        rf"""{NAME}(?:{_QUOTE})?,?(?:\s|\\n){{0,40}}+(?:{_QUOTE})?(?i:(?:Parameter)?value)"""
        rf"""(?:{_QUOTE})?[:=] {{0,8}}{_VALUE}""",
    ),
    (
        ("curl", "http"),
        rf"\b(?:curl|https?(?= )){_ARGUMENTS}(?:-[a-zA-Z]{{0,6}}[uU] ?|-a |--(?:proxy-)?user[ =])"
        r"""(?P<quote>["'])?[^\s:'"]{0,100}:(?P<secret>(?(quote)[^'"\n]|[^\s;|])+)""",
    ),
    (
        _READER_HINTS,
        rf"""\b(?:echo(?: -n)?|printf(?: ["']?%s\S{{0,3}})?) {_VALUE} ?\|"""
        rf"[^\n;|&]{{0,200}}?(?:{_READERS})",
    ),
    (("<<<",), rf"(?:{_READERS})[^\n;|&<]{{0,200}}<<< ?{_VALUE}"),
    # Whatever a variable is called, a long run of mixed-case letters and digits is not a word.
    (
        ("=",),
        r"""[A-Z]=["']?(?P<secret>(?=[a-zA-Z+]{0,40}\d[a-zA-Z+]{0,40}\d|\d{2})"""
        r"(?=[A-Z\d+]{0,40}[a-z])(?=[a-z\d+]{0,40}[A-Z])[A-Za-z\d+]{24,}+[\w+/=-]*+)",
    ),
)
