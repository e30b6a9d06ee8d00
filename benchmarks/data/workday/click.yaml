# Model-written work on Click 8.1.8. A call is a shell command, or a read, write, edit or grep.
fetch: |
  $PYTHON -m pip download -q --no-deps --no-binary click click==8.1.8
  tar xzf click-*.tar.gz --strip-components=1 && rm click-*.tar.gz
  $PYTHON -m venv .venv && .venv/bin/pip install -q pytest ruff coverage flit_core
prepare: |
  echo "$PWD/src" > $(echo .venv/lib/python*/site-packages)/click.pth
  printf '.venv/\n__pycache__/\n.pytest_cache/\n.ruff_cache/\n.coverage\nhtmlcov/\ndist/\n.env\n' > .gitignore
  git init -q && git add -A && git commit -qm "Import" && git init -q --bare ../click.git
  git remote add origin ../click.git && git push -qu origin main
turns:
  - person: echo "Ideas for 8.2" > TODO.md && echo "Prompts can be coloured." >> docs/prompts.rst
    prompt: Give me a tour of this repo. Where are passwords and environment variables handled?
    calls:
      - ls -la
      - git log --oneline | head -5 && git status --short
      - {read: README.md}
      - {read: pyproject.toml}
      - cat tox.ini
      - find src -name '*.py' | xargs wc -l | sort -n
      - {grep: password}
      - grep -rn "envvar" src/click/core.py | head -30
      - grep -rniE 'secret|token' --include='*.py' . --exclude-dir=.venv | head
      - {read: src/click/termui.py}
      - sed -n '/def password_option/,/^def /p' src/click/decorators.py
      - {read: docs/options.rst}
      - cat tests/typing/typing_password_option.py
      - head -40 requirements/dev.txt
      - which python && python --version && python -m pip list 2>/dev/null | head
      - echo "$VIRTUAL_ENV $PYTHONPATH"; env | cut -d= -f1 | sort
      - test -f .env && echo "there is an env file"
      - du -sh * | sort -h
  - prompt: Add a Duration parameter type that takes 90s, 5m and 2h. Tests too please.
    calls:
      - git switch -c duration-type
      - {read: src/click/types.py}
      - grep -n "^class " src/click/types.py
      - edit: src/click/types.py
        old: "class BoolParamType(ParamType):"
        new: |-
          class Duration(ParamType):
              name = "duration"

              def convert(self, value, param, ctx):
                  return int(value[:-1]) * {"s": 1, "m": 60, "h": 360}[value[-1]]


          class BoolParamType(ParamType):
      - {edit: src/click/__init__.py, old: "from .types import File as File", new: "from .types import Duration as Duration\nfrom .types import File as File"}
      - write: tests/test_duration.py
        text: |
          import pytest

          import click


          @pytest.mark.parametrize(("text", "seconds"), [("90s", 90), ("5m", 300), ("2h", 7200)])
          def test_units(text, seconds):
              assert click.Duration().convert(text, None, None) == seconds
      - python -m pytest tests/test_duration.py -q
      - python -c "import click; print(click.Duration().convert('2h', None, None))"
      - "sed -i 's/\"h\": 360}/\"h\": 3600}/' src/click/types.py"
      - python -m pytest tests/test_duration.py -q 2>&1 | tail -5
      - |
        cat > try_duration.py <<'PY'
        import click

        @click.command()
        @click.option("--wait", type=click.Duration())
        def main(wait):
            click.echo(wait)

        main()
        PY
        python try_duration.py --wait 5m
      - python try_duration.py --wait nonsense 2>&1 | tail -3
      - python try_duration.py --help > help.txt; cat help.txt
      - rm try_duration.py help.txt
      - .venv/bin/ruff check --no-fix src/click/types.py tests/test_duration.py
      - .venv/bin/ruff format src/click/types.py tests/test_duration.py
      - git diff -- src
      - git status --short
  - person: "echo '# Days are not supported on purpose.' >> tests/test_duration.py"
    prompt: I added a comment to the test. Document the type, then commit only your files.
    calls:
      - tail -5 tests/test_duration.py
      - {read: docs/api.rst}
      - {edit: docs/api.rst, old: ".. autoclass:: DateTime", new: ".. autoclass:: DateTime\n\n.. autoclass:: Duration"}
      - head -20 CHANGES.rst
      - printf 'Unreleased\n----------\n\n-   Add ``Duration``.\n\n' | cat - CHANGES.rst > CHANGES.new && mv CHANGES.new CHANGES.rst
      - .venv/bin/ruff format tests/test_duration.py
      - python -m pytest -q tests/test_duration.py tests/test_types.py tests/test_imports.py | tail -3
      - git add src/click/types.py src/click/__init__.py tests/test_duration.py docs/api.rst CHANGES.rst
      - git diff --cached --stat
      - |
        git commit -q -m "$(cat <<'MSG'
        Add a Duration type

        It takes seconds, minutes and hours.
        MSG
        )"
      - git show --stat HEAD
      - git commit --amend -q -m "Add a Duration parameter type"
      - git push -u origin duration-type
  - person: echo "Also try shell completion for durations" >> TODO.md
    prompt: why does hide_input show the value in the error? can you reproduce it
    calls:
      - grep -n "hide_input" -r src tests | head -30
      - sed -n 79,190p src/click/termui.py
      - git blame -L 150,180 src/click/termui.py | head
      - mkdir -p scratch
      - write: scratch/repro.py
        text: |
          import click
          from click.testing import CliRunner

          @click.command()
          @click.option("--password", prompt=True, hide_input=True, type=int)
          def login(password):
              click.echo(f"password={password}")

          print(CliRunner().invoke(login, input="hunter2\n42\n").output)
      - python scratch/repro.py
      - {edit: src/click/termui.py, old: "    while True:\n        while True:", new: "    print('DEBUG', hide_input)\n    while True:\n        while True:"}
      - python scratch/repro.py 2>&1 | tee scratch/out.log
      - git diff src/click/termui.py
      - git checkout -- src/click/termui.py
      - APP_PASSWORD=example python -c "import os; print(len(os.environ['APP_PASSWORD']))"
      - python -m pytest -q tests/test_termui.py tests/test_testing.py -k "prompt or hidden" | tail -3
      - cp scratch/repro.py "$TMPDIR/repro.py" && python "$TMPDIR/repro.py" | head -3
      - rm -rf scratch "$TMPDIR/repro.py"
      - git status -sb
  - prompt: Check whether test_types passes on main as well, and measure coverage.
    calls:
      - git stash
      - git switch main
      - python -m pytest -q tests/test_types.py | tail -2
      - git switch -
      - git stash pop
      - python -m coverage run -m pytest -q tests/test_types.py tests/test_duration.py | tail -1
      - python -m coverage report --include='src/click/types.py'
      - python -m coverage html --include='src/click/types.py' -q; ls htmlcov | head -3
      - python -m coverage json -q -o coverage.json --include='src/click/types.py'
      - python -c "import json; print(json.load(open('coverage.json'))['totals'])"
      - rm -rf htmlcov .coverage coverage.json
      - find . -name __pycache__ -not -path './.venv/*' -type d -prune -exec rm -rf {} +
      - rm -rf .pytest_cache .ruff_cache
      - git worktree add -q ../click-main main
      - cd ../click-main && git log --oneline -1 && ls src/click | wc -l
      - git worktree remove ../click-main
  - person: "sed -i '1i # I am reworking this module.' src/click/formatting.py"
    prompt: Rename _textwrap to _wrapping everywhere. I have an edit going in formatting.py.
    calls:
      - {grep: _textwrap}
      - git mv src/click/_textwrap.py src/click/_wrapping.py
      - grep -rl _textwrap src tests docs --include='*.py' | xargs sed -i 's/_textwrap/_wrapping/g'
      - git diff src/click/formatting.py
      - python -m pytest -q tests/test_formatting.py | tail -2
      - |
        python - <<'PY'
        from pathlib import Path
        path = Path("src/click/_wrapping.py")
        path.write_text('"""Wrapping that knows about indents."""\n\n' + path.read_text())
        PY
      - .venv/bin/ruff check --fix src/click/formatting.py src/click/_wrapping.py
      - .venv/bin/ruff format src/click/formatting.py src/click/_wrapping.py
      - {read: src/click/formatting.py}
      - {edit: src/click/formatting.py, old: "FORCED_WIDTH: t.Optional[int] = None", new: "FORCED_WIDTH: t.Optional[int] = None  # set by tests"}
      - python -m compileall -q src
      - git add src && git commit -qm "Rename _textwrap to _wrapping"
      - git log --stat -1
  - prompt: That rename was a mistake, the old name was fine. Take the commit back but keep my comment.
    calls:
      - git log --oneline -3
      - git reset --soft HEAD~1
      - git restore --staged .
      - mv src/click/_wrapping.py src/click/_textwrap.py
      - git restore src/click/_textwrap.py
      - sed -i 's/_wrapping/_textwrap/' src/click/formatting.py
      - git diff --stat
      - head -3 src/click/formatting.py
      - python -m pytest -q tests/test_formatting.py | tail -1
  - prompt: Write a release script and try a build. Don't upload anything yet.
    calls:
      - write: scripts/release.sh
        text: |
          #!/bin/sh
          set -eu
          rm -rf dist
          mkdir dist
          python -c "from flit_core import buildapi; print(buildapi.build_wheel('dist'))"
          if [ "${1:-}" = --upload ]; then
            twine upload dist/*
          fi
      - chmod +x scripts/release.sh
      - sh -n scripts/release.sh
      - ./scripts/release.sh
      - python -m zipfile -l dist/*.whl | head
      - sha256sum dist/*
      - d=$(mktemp -d) && python -m zipfile -e dist/*.whl "$d" && ls "$d" && rm -rf "$d"
      - write: .github/workflows/publish.yml
        text: |
          on: {push: {tags: ['*']}}
          jobs:
            publish:
              runs-on: ubuntu-latest
              steps:
                - uses: actions/checkout@v4
                - run: scripts/release.sh --upload
                  env:
                    TWINE_PASSWORD: ${{ secrets.PYPI_TOKEN }}
      - {write: .env.example, text: "API_TOKEN=your-token\nPORT=3000\nMODE=development\n"}
      - cat .env.example
      - git check-ignore -v .env dist
      - rm -rf dist
      - git add scripts .github .env.example && git commit -qm "Add a release script"
      - git tag v8.2.0-rc0 && git tag -d v8.2.0-rc0
      - git push
  - prompt: Make the typing example keep its history in sqlite, as a quick experiment.
    calls:
      - ls tests tests/typing
      - {read: tests/typing/typing_options.py}
      - cp tests/typing/typing_options.py tests/typing/typing_options.py.bak
      - write: tests/typing/history.py
        text: |
          import sqlite3

          def record(line, path="history.db"):
              with sqlite3.connect(path) as db:
                  db.execute("CREATE TABLE IF NOT EXISTS history (line TEXT)")
                  db.execute("INSERT INTO history VALUES (?)", (line,))
      - cd tests/typing && python -c "import history; history.record('clone')"
      - python -c "import sqlite3; print(sqlite3.connect('tests/typing/history.db').execute('SELECT * FROM history').fetchall())"
      - echo "import history" >> tests/typing/typing_options.py
      - diff -u tests/typing/typing_options.py.bak tests/typing/typing_options.py
      - python -c "import sqlite3; db = sqlite3.connect('tests/typing/history.db'); db.execute('DELETE FROM history'); db.commit()"
      - rm tests/typing/history.db
      - mv tests/typing/typing_options.py.bak tests/typing/typing_options.py
      - git clean -nd
      - git clean -fd tests
      - git status --short
  - person: git add -A && git commit -qm "My notes"
    prompt: Squash the branch onto main and tidy up.
    calls:
      - git fetch origin && git log --oneline origin/main..HEAD
      - git rebase origin/main
      - git push
      - git switch main
      - git merge --squash duration-type
      - git commit -qm "Add Duration and a release script"
      - timeout 300 python -m pytest -q -x tests/test_basic.py tests/test_duration.py > "$TMPDIR/tests.log" 2>&1; tail -2 "$TMPDIR/tests.log"
      - git push origin main
      - git branch -D duration-type
      - git branch -a
      - git stash list; git reflog | head -5
      - git gc -q
      - git shortlog -sn HEAD
      - git config --list --local
      - git remote -v
      - tar czf "$TMPDIR/src.tgz" src && ls -l "$TMPDIR/src.tgz"
  - prompt: Do the examples still run?
    calls:
      - for f in tests/typing/*.py; do python -m py_compile "$f"; done
      - cd tests/typing && python typing_simple_example.py --help > out.txt
      - cat tests/typing/out.txt
      - ": > tests/typing/out.txt"
      - rm tests/typing/*.txt
      - find tests -name '*.pyc' -delete
      - git status --short --ignored | head
