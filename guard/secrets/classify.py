"""Telling a secret from a setting, a placeholder or an id, by its name and its text."""

from __future__ import annotations

from guard.core.wildcards import starred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Real keys hold one of these by chance about once in 100,000.
_STAND_INS = _words("example your changeme placeholder redacted xxxxx ***** ... … guard-masked")
# What people type where a password will go, or where it does not matter.
_STOCK_WORDS = _words(
    "a abc access admin an api app auth bar baz change ci client database db default demo dev"
    " development django do dummy fake foo for guest here hunter in insecure insert is jwt key"
    " keyboard letmein local made me mock mongo my mysql name new not of old only p4ssw0rd pa55word"
    " pass passw0rd passwd password p@ss p@ssw0rd p@ssword postgres private prod production put pw"
    " pwd qux qwerty real redis replace root s3cr3t s3cret sample secret secure set some string"
    " strong super supersecret test testing the this to todo token top unset up use user username"
    " value very"
)
# A name that ends so holds a credential, however much its value looks like words.
_CREDENTIAL_ENDS = (
    *("PASSWORD", "PASSWD", "PASSPHRASE", "_PASS", "_PWD", "SECRET", "TOKEN", "APIKEY"),
    *("API_KEY", "SECRET_KEY", "ACCESS_KEY", "PRIVATE_KEY", "MASTER_KEY", "ENCRYPTION_KEY"),
)
# A name with one of these words holds something that is random but not secret.
_PUBLIC_WORDS = _words(
    "ID IDS SID UID UUID GUID ARN SHA SHA1 SHA256 HASH DIGEST CHECKSUM INTEGRITY COMMIT REVISION"
    " ETAG FINGERPRINT PUBLIC PUBLISHABLE PUB ANON CERT CERTIFICATE NAME USER USERNAME BUCKET HOST"
    " ADDRESS VERSION PRICE PRODUCT PLAN SHEET FOLDER SITE"
)
_SEPARATORS = str.maketrans(dict.fromkeys("-_.:/,", " "))
_URL_PARTS = str.maketrans(dict.fromkeys("/?&=:@#", " "))
_HEX = "0123456789abcdefABCDEF-"


class SecretNames:
    """The list `secret_variables`, sorted by kind so that a whole environment is tested fast."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._wanted = self._sort([p for p in patterns if not p.startswith("!")])
        self._excepted = self._sort([p[1:] for p in patterns if p.startswith("!")])

    @staticmethod
    def _sort(patterns: list[str]) -> tuple[tuple[str, ...], list[tuple[str, str]]]:
        ends, others = [], []
        for pattern in map(str.upper, patterns):
            if pattern.rfind("*") == 0:
                ends.append(pattern[1:])
            else:
                others.append((max(pattern.split("*"), key=len), pattern))
        return tuple(ends), others

    def __contains__(self, name: str) -> bool:
        name = as_variable(name)
        return self._matches(name, *self._wanted) and not self._matches(name, *self._excepted)

    @staticmethod
    def _matches(name: str, ends: tuple[str, ...], others: list[tuple[str, str]]) -> bool:
        if f"_{name}".endswith(ends):
            return True
        return any(starred(pattern, name) for needle, pattern in others if needle in name)


def as_variable(name: str) -> str:
    """`apiKey`, `api-key` and `api.key` are all `API_KEY`."""
    if not (name.isupper() or name.islower()):
        pairs = zip(f" {name}", name, strict=False)
        name = "".join(f"_{c}" if c.isupper() and before.islower() else c for before, c in pairs)
    return name.upper().replace("-", "_").replace(".", "_").replace(" ", "_")


def secrets_in(
    name: str, value: str, names: SecretNames, *, any_name: bool = False
) -> Iterator[str]:
    """The secret parts of a setting. With `any_name`, a random value needs no telling name."""
    if len(value) < 6:
        return
    if "://" in value:
        yield from _in_url(value, names, is_secret=name in names)
    elif _is_pairs(value) and not as_variable(name).endswith(_CREDENTIAL_ENDS):
        yield from _in_pairs(value.replace(" ", ";").split(";"), names)
    elif name in names:
        value = value.removeprefix("Bearer ").removeprefix("Basic ")
        is_credential = f"_{as_variable(name)}".endswith(_CREDENTIAL_ENDS)
        if is_password(value) and (is_credential or not (is_wordy(value) or len(value) < 10)):
            yield value
    elif any_name and _is_key(value) and _PUBLIC_WORDS.isdisjoint(as_variable(name).split("_")):
        yield value


def _is_pairs(value: str) -> bool:
    return (";" in value or " " in value) and "=" in value.rstrip("=")


def _in_pairs(pairs: list[str], names: SecretNames) -> Iterator[str]:
    """A connection string, a query string or a list of options."""
    for pair in pairs:
        name, _, value = pair.partition("=")
        yield from secrets_in(name, value.strip("'\""), names)


def _in_url(url: str, names: SecretNames, *, is_secret: bool) -> Iterator[str]:
    """Its host and its path stay readable, unless they are what makes it secret."""
    address = url.partition("://")[2]
    user, _, password = address.rpartition("@")[0].partition(":")
    is_login = "/" not in user and not password.partition("/")[0].isdecimal()
    if is_login and password != user and is_password(password):
        yield password
    yield from _in_pairs(address.replace("?", ";").replace("&", ";").split(";")[1:], names)
    if is_secret and not password:
        parts = address.translate(_URL_PARTS).split()
        yield from filter(is_key_like, parts)
    elif _is_key(user) or (len(user) == 40 and looks_random(user)):
        yield user


def is_password(text: str) -> bool:
    """Whether `text` can be looked for in other text without being found there by chance."""
    if len(text) < 6 or is_placeholder(text) or _is_path(text):
        return False
    if not is_wordy(text):
        return len(text) >= (12 if text.replace(".", "").isdecimal() else 7)
    return len(text) >= 14 or (len(text) >= 9 and any(map(str.isdecimal, text)))


def is_placeholder(text: str) -> bool:
    """Whether `text` stands in for a secret, or says where one is kept."""
    if _is_reference(text) or len(set(text)) < 3 or has_stand_in(text):
        return True
    pieces = [piece.strip("0123456789!#") for piece in text.translate(_SEPARATORS).split()]
    stock = sum(piece.lower() in _STOCK_WORDS for piece in pieces)
    if stock and stock == len(list(filter(None, pieces))) and sum(map(str.isdecimal, text)) <= 6:
        return True
    return is_wordy(text) and 2 * stock >= len(pieces)


def has_stand_in(text: str) -> bool:
    return any(word in text or word.upper() in text for word in _STAND_INS) or "Your" in text


def _is_reference(text: str) -> bool:
    if "${" in text or "{{" in text or text.startswith(("$(", "`", "ENC[", "!", "#{", "%(")):
        return not text.startswith("!") or text[1:].partition(" ")[0].isalpha()
    if text[0] + text[-1] in ("<>", "[]", "{}", "%%") or text.startswith(("$2", "$argon", "$apr1")):
        return True  # the last three are hashes of passwords
    if text[0] == "$" and text[1:].isidentifier():
        return text.isupper() or is_wordy(text[1:])
    callee, bracket, _ = text.replace("[", "(").partition("(")
    is_call = bracket and text[-1] in ")]" and callee.replace(".", "_").isidentifier()
    return bool(is_call) or text.startswith(("process.env", "arn:"))


def _is_path(text: str) -> bool:
    if text.startswith(("~/", "./", "../")) or text[1:3] == ":\\":
        return True
    # One key in 64 of those written in base64 starts with a slash.
    return text.startswith("/") and ("." in text or not looks_random(text))


def is_wordy(text: str) -> bool:
    """Whether `text` is words and small numbers, such as `order.created.v2`."""
    for piece in text.translate(_SEPARATORS).split():
        if piece.isalpha():
            if len(piece) > 24 or (len(piece) > 5 and _changes(piece) > 0.25 * len(piece)):
                return False
        elif len(piece) > (4 if piece.isdecimal() else 3) or not piece.isalnum():
            return False
    return True


def looks_random(text: str) -> bool:
    """Random text keeps changing between digits and the two cases; names and words do not."""
    return not is_wordy(text) and _changes(text) >= 0.2 * len(text)


def _changes(text: str) -> int:
    kinds = "".join(
        "0" if c.isdecimal() else "A" if c.isupper() else "a" * c.isalpha() for c in text
    )
    return sum(map(kinds.count, ("aA", "a0", "0a", "A0", "0A")))


def is_key_like(text: str) -> bool:
    """Whether a machine made `text`, rather than a person."""
    return len(text) >= 20 and looks_random(text)


def _is_key(text: str) -> bool:
    """Random enough to be a key whatever it is called. Hashes and ids are hexadecimal."""
    if not 20 <= len(text) <= 512 or " " in text or not text.strip(_HEX):
        return False
    is_mixed = not (text.islower() or text.isupper())
    is_public = text.startswith(("pk_", "sha256", "sha512")) or "@" in text
    return is_mixed and not is_public and looks_random(text) and is_password(text)
