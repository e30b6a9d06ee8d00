"""The secrets in what is sent: text, a file or the arguments of an MCP tool.

A key that signs a request in to its own service is in use. Anywhere else, it is being published.
"""

from __future__ import annotations

from guard.core.conditions import as_list, matches_text
from guard.core.holes import has_hole, show
from guard.secrets.classify import SecretNames, as_variable
from guard.secrets.scanner import URL_PASSWORD, Scanner
from guard.secrets.shapes import ALPHANUMERIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Effect
    from guard.core.scope import Scope
    from guard.secrets.scanner import Found

_SIGN_IN_PATHS = ("/oauth", "/token", "/login", "/signin", "/auth", "/session")
_COMMON_WORDS = ("access", "admin", "auth", "client", "private", "secret", "token", "password")


def secrets_sent(effect: Effect, scope: Scope) -> list[Found]:
    fields, scanner = effect.fields, Scanner(scope.policy, scope.facts)
    text, path = _content(effect, scope)
    found = [secret for secret in scanner.find(text, path) if secret.is_sure]
    urls = [show(url).lower() for url in as_list(fields.get("url"))]
    if _is_drop_site(urls, scope):
        return found + scanner.find("\n".join(fields.get("credentials", ())))
    if found and (urls or effect.kind == "mcp"):
        names = SecretNames(scope.policy.patterns("secret_variables"))
        return [f for f in found if not (_is_credential(f, text, names) and _may_accept(f, urls))]
    return found


def own_service(effect: Effect, scope: Scope) -> bool:
    """Whether a variable goes to a host that it is named after, or to a page for signing in."""
    urls = [show(url).lower() for url in as_list(effect.fields.get("url"))]
    name = as_variable(effect.fields.get("name", "")).lower()
    if not urls or not name or effect.fields["to"] != ["network"] or _is_drop_site(urls, scope):
        return False
    words = [word for word in name.split("_") if len(word) > 3 and word not in _COMMON_WORDS]
    return all(
        any(word in _host(url) for word in words) or any(path in url for path in _SIGN_IN_PATHS)
        for url in urls
    )


def _content(effect: Effect, scope: Scope) -> tuple[str, str]:
    """The text that goes out, and the file that it comes from."""
    fields = effect.fields
    if effect.kind != "read":
        return "\n".join(as_list(fields.get("content") or fields.get("arguments"))), ""
    path = fields["path"]
    text = "" if fields.get("host") or has_hole(path) else scope.facts.text(path) or ""
    if search := fields.get("search"):
        from guard.observe.searches import shown_lines

        lines = text.split("\n")
        text = "\n".join(lines[index] for index in shown_lines(search, lines))
    return text, path


def _host(url: str) -> str:
    return url.split("://", 1)[-1].partition("/")[0].rpartition("@")[2]


def _is_drop_site(urls: list[str], scope: Scope) -> bool:
    patterns = scope.policy.patterns("public_sites")
    addresses = (f"{_host(url)}/{url.split('://', 1)[-1].partition('/')[2]}" for url in urls)
    return any(matches_text(patterns, address) for address in addresses)


def _is_credential(secret: Found, text: str, names: SecretNames) -> bool:
    """Whether it is the value of a field such as `client_secret`, and not part of a message."""
    before = text[max(secret.start - 200, 0) : secret.start]
    if secret.name == URL_PASSWORD or before.endswith(":"):
        before = before.rpartition("://")[0].rstrip(ALPHANUMERIC) or before
    head = before.removesuffix("Bearer ").rstrip("\"' ")
    if not head.endswith(("=", ":")):
        return False
    head = head.rstrip("=:\"' ")
    start = head.rstrip(f"{ALPHANUMERIC}_-")
    name = head[len(start) :]
    # A field starts the text or follows another field. In a message, it follows words or a quote.
    lead = start.rstrip("\"'").rstrip(" \t")
    is_field = not lead or lead[-1] in "&{,\n["
    return is_field and (name in names or name.lower() == "authorization")


def _may_accept(secret: Found, urls: list[str]) -> bool:
    hosts = [_host(url) for url in urls if not url.startswith(("$", "…"))]
    return not secret.services or all(any(s in host for s in secret.services) for host in hosts)
