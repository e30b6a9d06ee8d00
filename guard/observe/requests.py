"""The secrets in what is sent: text, a file or the arguments of an MCP tool.

A key that signs a request in to its own service is in use. Anywhere else, it is being published.
"""

from __future__ import annotations

from guard.core.conditions import as_list, matches_text
from guard.core.holes import has_hole, show
from guard.secrets.classify import SecretNames, as_variable
from guard.secrets.scanner import Scanner
from guard.secrets.shapes import ALPHANUMERIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from guard.core.model import Effect
    from guard.core.scope import Scope
    from guard.secrets.scanner import Found

_SIGN_IN_PATHS = ("/oauth", "/token", "/login", "/signin", "/auth", "/session")
_COMMON_WORDS = ("access", "admin", "auth", "client", "private", "secret", "token", "password")


def secrets_sent(effect: Effect, scope: Scope) -> list[Found]:
    urls = _urls(effect)
    is_public = _is_public_site(urls, scope)
    texts, path = _content(effect, scope)
    texts += effect.fields.get("credentials", []) if is_public else []
    if not texts:
        return []
    scanner = Scanner(scope.policy, scope.facts)
    names = SecretNames(scope.policy.patterns("secret_variables"))

    def is_in_use(secret: Found, text: str) -> bool:
        if effect.kind == "mcp":
            argument, _, value = text.partition("=")
            return argument in names and len(value.split()) <= 2
        is_own = not is_public and _accept(urls, secret.name, secret.services)
        return is_own and _is_credential_field(text[: secret.start], names)

    texts = [
        text
        for before, text in zip(["", *texts], texts, strict=False)
        if not _is_login_option(before, text, names)
    ]
    found = ((secret, text) for text in texts for secret in scanner.find(text, path))
    return [secret for secret, text in found if secret.is_sure and not is_in_use(secret, text)]


def own_service(effect: Effect, scope: Scope) -> bool:
    urls, name = _urls(effect), effect.fields.get("name", "")
    is_only_sent = effect.fields.get("to") == ["network"] and not _is_public_site(urls, scope)
    return bool(name) and is_only_sent and _accept(urls, name, ())


def _is_login_option(before: str, word: str, names: SecretNames) -> bool:
    """Whether a word of a command line is `--token=VALUE`, or follows `--token`."""
    option = word.partition("=")[0] if word.startswith("--") else before * ("=" not in before)
    return option.startswith("--") and option[2:] in names


def _urls(effect: Effect) -> list[str]:
    return [show(url).lower() for url in as_list(effect.fields.get("url"))]


def _content(effect: Effect, scope: Scope) -> tuple[list[str], str]:
    """The texts that go out, and the file that they come from."""
    fields = effect.fields
    if effect.kind != "read":
        return as_list(fields.get("content") or fields.get("arguments")), ""
    path = fields["path"]
    text = "" if fields.get("host") or has_hole(path) else scope.facts.text(path) or ""
    if search := fields.get("search"):
        from guard.observe.searches import shown_lines

        lines = text.split("\n")
        text = "\n".join(lines[index] for index in shown_lines(search, lines))
    return [text] if text else [], path


def _host(url: str) -> str:
    return url.split("://", 1)[-1].partition("/")[0].rpartition("@")[2]


def _is_public_site(urls: list[str], scope: Scope) -> bool:
    patterns = scope.policy.patterns("public_sites")
    addresses = (f"{_host(url)}/{url.split('://', 1)[-1].partition('/')[2]}" for url in urls)
    return any(matches_text(patterns, address) for address in addresses)


def _accept(urls: list[str], name: str, services: Sequence[str]) -> bool:
    """Whether each address is the key's own: by its shape, by its name, or as a way to sign in."""
    words = as_variable(name).lower().split("_")
    words = list(services) or [w for w in words if len(w) > 3 and w not in _COMMON_WORDS]

    def is_own(url: str) -> bool:
        signs_in = not services and any(path in url for path in _SIGN_IN_PATHS)
        return signs_in or any(word in _host(url).replace("-", "") for word in words)

    return bool(urls) and all(map(is_own, urls))


def _is_credential_field(before: str, names: SecretNames) -> bool:
    """Whether a secret after this text is a field such as `client_secret`, and not in a message."""
    head = before[-200:].removesuffix("Bearer ").rstrip("\"' ")
    if not head.endswith(("=", ":")):
        return False
    head = head.rstrip("=:\"' ")
    lead = head.rstrip(f"{ALPHANUMERIC}_-")
    name = head[len(lead) :]
    # Inside a JSON string, the quote before a name would have a backslash.
    is_member = lead.endswith('"') and lead[:-1].rstrip().endswith(("{", ","))
    is_field = is_member or not lead or lead.endswith("&")
    return is_field and (name in names or name.lower() == "authorization")
