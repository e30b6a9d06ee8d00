import json
import subprocess
import sys

import pytest

from guard.secrets.mask import MASK, mask

# Made up, and put together here so that no scanner takes this file for a leak.
BODY = "Zq7Lm2Xw9Rt4Vb8Nc3Hd6Jf1Ks5Gp0YaEuIo"
WORD = "plum-Tart77"


@pytest.mark.parametrize(
    "prefix",
    [
        *("ghp_", "github_pat_", "glpat-", "sk-", "sk-ant-api03-", "sk_live_", "xoxb-", "AIza"),
        *("npm_", "hf_", "pypi-Ag", "ya29.", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0."),
    ],
)
def test_a_token_is_known_by_its_shape(prefix):
    assert mask(f"use {prefix}{BODY} here") == f"use {MASK} here"


@pytest.mark.parametrize(
    "template",
    [
        "API_KEY=@@ make deploy",
        "KEY=@@",
        "API_KEY_PROD_EU=@@ MY_SECRET_NAME=db",
        "tool user=dev pass=@@",
        "tool key=@@",
        "run(['tool', '--password', '@@'])",
        "<password>@@</password>",
        "kubectl create secret generic db --from-literal=main=@@",
        "htpasswd -bc users dev @@",
        "export DB_PASSWORD='@@' && run",
        'PGPASSWORD="@@" psql',
        "MYSQL_PWD=@@ mysql",
        "SECRET_KEY_BASE=@@",
        "docker run -e AWS_SECRET_ACCESS_KEY=@@ app",
        "ENV NPM_TOKEN @@",
        "password: @@",
        '{"clientSecret": "@@", "id": 1}',
        r'curl -d "{\"password\":\"@@\"}" x',
        "connect(password='@@', host='db')",
        "api_key = '@@'",
        "os.environ['GH_TOKEN'] = '@@'",
        "Server=db;Pwd=@@;Database=x",
        "curl 'https://x.test/?access_token=@@&page=2'",
        "curl -H 'Authorization: Bearer @@' x",
        'curl -H "authorization: Basic @@" x',
        "curl -H 'X-Api-Key: @@' x",
        "curl -H 'PRIVATE-TOKEN:@@' x",
        "curl -H 'Cookie: @@' x",
        "curl -sSu dev:@@ x",
        "curl 'https://x.test/?a=1&b=2' \\\n  -u dev:@@",
        "curl --user 'dev:@@' x",
        "psql postgres://app:@@@db.test:5432/app",
        "redis://:@@@cache",
        "tool --password @@ --verbose",
        "tool --password=@@",
        "tool --db-password '@@'",
        "tool --token \\\n  @@",
        "tool --api-key @@",
        "mysql -u root -p@@ app",
        "sshpass -p @@ ssh host",
        "docker login -u dev -p @@",
        "redis-cli -a @@ ping",
        "echo @@ | sudo -S ls",
        "echo '@@' | docker login --password-stdin",
        "gh secret set DEPLOY --body @@",
        "aws configure set aws_secret_access_key @@",
        "openssl enc -pass pass:@@",
        "ALTER USER app WITH PASSWORD '@@';",
        "machine x login dev password @@",
        "the password is @@ so log in",
        "twine upload -u __token__ -p @@ dist/*",
        "cargo login @@",
        "cargo login --registry work @@",
        "vault login -no-print @@",
        "ngrok config add-authtoken @@",
        "poetry config pypi-token.pypi @@",
        "echo @@ | gh secret set DEPLOY",
        "printf '%s' '@@' | npx wrangler secret put DEPLOY",
        "echo -n @@ | vercel env add DEPLOY",
        "gh secret set DEPLOY <<< '@@'",
        "aws secretsmanager create-secret --name db --secret-string @@",
        "aws ssm put-parameter --name db --value @@",
        "az keyvault secret set --name db --value @@",
        "dotnet user-secrets set Db @@",
        "security add-generic-password -a dev -w @@",
        "keytool -list -storepass @@",
        "define('DB_PASSWORD', '@@');",
        'os.putenv("API_TOKEN", "@@")',
        "env:\n  - name: DB_PASSWORD\n    value: @@\n  - name: PORT\n    value: '3000'",
        '[{"name": "API_TOKEN", "value": "@@"}]',
        '<add key="DbPassword" value="@@" />',
        "ParameterKey=DbPassword,ParameterValue=@@",
    ],
)
def test_a_secret_is_known_by_its_place_and_the_rest_is_kept(template):
    secret = f"sid={WORD}" if "Cookie" in template else WORD
    masked = mask(template.replace("@@", secret, 1))
    assert masked == template.replace("@@", MASK, 1)
    assert mask(masked) == masked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PASSWORD='two words' x", f"PASSWORD='{MASK}' x"),
        ("PASSWORD='$ecret' x", f"PASSWORD='{MASK}' x"),
        ("PASSWORD=a,b)c&d x", f"PASSWORD={MASK} x"),
        ("https://dev:p@ssw0rd@host/a@v1", f"https://dev:{MASK}@host/a@v1"),
        ("https://dev:pass/w0rd@host/a", f"https://dev:{MASK}@host/a"),
        (f"https://{BODY}@host/a", f"https://{MASK}@host/a"),
        (f"ANYTHING={BODY}", f"ANYTHING={MASK}"),
        ("id AKIA" + "Q7LM2XW9RT4VB8NC", f"id {MASK}"),
        (
            f"-----BEGIN RSA PRIVATE KEY-----\n{BODY}\n{BODY}==\n-----END RSA PRIVATE KEY-----",
            f"-----BEGIN RSA PRIVATE KEY-----{MASK}-----END RSA PRIVATE KEY-----",
        ),
    ],
)
def test_awkward_secrets(text, expected):
    assert mask(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "git push --force origin main",
        "git log --author=dev --sort=key",
        "sorted(rows, key=len)",
        "llm --max-tokens 100 max_tokens=5 tokenizer=bert",
        "GITHUB_TOKEN=$(gh auth token) PASSWORD=$DB_PASSWORD make",
        'curl -H "Authorization: Bearer $TOKEN" http://localhost:8080/a@b',
        "docker login --password-stdin registry.test",
        "mkdir -p src && mysql -p app",
        "docker login && ssh -p 22 host; mysql app; mkdir -pv src",
        "ssh -p 2222 git@host.test",
        "cat ~/.ssh/id_rsa .env secrets.yaml",
        "kubectl delete secret db-password",
        "arn:aws:secretsmanager:eu-west-1:1:secret:app",
        "git checkout task-1234567890-add-a-long-branch-name",
        "git show 3f786850e387550fdab836ed7e6dc881de23001b",
        "if token == other: pass",
        "GUARD_SUDO_OK=1 sudo ls",
        "PWD=/srv/app PASSWORD_FILE=/run/db SSH_AUTH_SOCK=/run/agent",
        "git commit -m 'auth: fix the login'",
        "print('PASS: all good')",
        "psql --no-password app",
        "vault login -method=userpass username=dev",
        "cargo login && cargo publish -p shop",
        "- name: DB_PASSWORD\n  valueFrom: {}",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert mask(text) == text


def test_json_is_masked_by_key_and_by_neighbour():
    value = {"Password": WORD, "secret": True, "argv": ["x", "--token", "a b"], "n": 1.5}
    assert mask(value) == value | {"Password": MASK, "argv": ["x", "--token", MASK]}
    assert value["Password"] == WORD
    assert mask({"name": "API_TOKEN", "value": WORD})["value"] == MASK


@pytest.mark.parametrize("secret", [WORD, "abc"])
def test_a_secret_is_followed_into_the_parts_of_its_command(secret):
    record = {"command": f"mysql -p{secret}", "effects": [{"args": [f"-p{secret}"], "x": secret}]}
    assert secret not in json.dumps(mask(record))


def test_labels_survive_a_password_that_is_a_common_word():
    record = {"command": "PASSWORD=secrets env", "rules": ["secrets.env"]}
    assert mask(record, {"rules"}) == {"command": f"PASSWORD={MASK} env", "rules": ["secrets.env"]}


def test_nesting_cannot_exhaust_the_stack():
    value = [f"TOKEN={WORD}"]
    for _ in range(5000):
        value = [value]
    assert WORD not in json.dumps(mask(value))


def test_plain_text_compiles_no_pattern():
    script = (
        "import re; from guard.secrets.mask import mask; re.purge();"
        "mask({'command': 'git status && ls -la src'}); print(len(re._cache))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0\n"
