"""What a call gives a program as a secret stays out of all that guard stores and prints."""

import pytest

from tests.replay import transcripts
from tests.secrets.made_up import key

CALLS = (
    "twine upload -u dev -p {} dist/*",
    "cargo login {}",
    "vault login {}",
    "echo {} | gh secret set DEPLOY",
    "aws secretsmanager put-secret-value --secret-id db --secret-string {}",
    "echo \"define('DB_PASSWORD', '{}');\" >> /tmp/config.php",
    "kubectl apply -f - <<EOF\nenv:\n- name: DB_PASSWORD\n  value: {}\nEOF",
    "API_TOKEN={}; mkdir /tmp/$API_TOKEN; date > /tmp/$API_TOKEN/at",
    "vault kv put app/db main={}",
    "acme unlock {}",
)
GRAMMAR = """\
programs:
  acme:
    commands:
      unlock: {operands: [code], emits: [{effect: secret, content: $code}]}
"""


@pytest.mark.slow
def test_no_record_holds_a_secret_argument(warm):
    secrets = [key(11, seed) for seed in range(len(CALLS))]
    calls = [call.format(secret) for call, secret in zip(CALLS, secrets, strict=True)]
    warm.write(warm.config / "policies/acme.yaml", GRAMMAR)
    for call in calls:
        assert warm.bash(f"cat .env; {call}").decision == "deny"
    transcripts.claude(warm, [f"cat .env; {call}" for call in calls[::-1]])

    # A note is not a call, so only its text can give a secret away.
    commands = [("notes", "add", "Release", "\n".join(calls[:-2])), ("replay", "--json")]
    commands += [("report", "--html", "report.html"), ("explain", "--json", calls[-1])]
    stored = b""
    for command in commands:
        done = warm.guard(*command)
        assert "[masked]" in done.stdout or command[0] in ("notes", "report"), done.stderr
        stored += done.stdout.encode()
    for top in (warm.state, warm.cache, warm.vault, warm.project):
        stored += b"".join(path.read_bytes() for path in top.rglob("*") if path.is_file())
    assert b"cargo login [masked]" in next(warm.vault.rglob("Release*")).read_bytes()
    leaked = [
        call for call, secret in zip(CALLS, secrets, strict=True) if secret.encode() in stored
    ]
    assert leaked == []
