# What `guard learn` knows about how commands are spelled and what agents do all day.

# A subcommand ends at its verb: in `acme db reset staging`, the rule is about `db reset`.
verbs: [add, apply, approve, build, bump, check, clean, clear, clone, close, commit, compile, cp, create, delete,
  deploy, destroy, disable, down, drop, dump, edit, enable, exec, export, fetch, flush, fmt, format, freeze, generate,
  get, i, import, init, install, kill, link, lint, list, lock, login, logs, merge, mv, new, promote, prune, publish,
  pull, purge, push, rebase, release, remove, require, reset, restart, restore, revert, rm, rollback, rotate, scale,
  seed, send, serve, set, ship, show, start, stop, sync, test, truncate, uninstall, up, update, upgrade, upload, wipe]

# Programs whose operands are tasks, in any order: `make lint deploy` runs `make deploy`.
task_runners: [gradle, lein, make, mvn, rake, sbt]

# Flags that are seldom the point of an example.
incidental_flags: [-q, -s, -v, -y, --quiet, --silent, --verbose, --yes, --color, --no-color, -D, --save, --save-dev, -U, --upgrade]

# Operands that say where a required check runs, and not which check it is.
folders: [src, lib, app, pkg, packages, tests]

# Effects that say more than the words do. The first of the fields that the example spells out makes the
# rule, together with the fields listed for it.
telling_effects:
  git.push: {force: [lease], delete: [], tag: [], branch: []}
  sql: {verb: [object, filtered]}

# A rule that fires on one of these is too broad.
everyday:
  - ls
  - ls -la src
  - cd src
  - pwd
  - echo done
  - cat src/util.py
  - head -n 20 src/util.py
  - tail -n 20 src/util.py
  - sed -n 1,20p src/util.py
  - grep -rn helper src
  - rg helper
  - find . -name '*.py'
  - mkdir -p src/feature
  - touch src/feature.py
  - cp src/util.py src/copy.py
  - mv src/util.py src/helpers.py
  - rm scratch.tmp
  - git status
  - git diff
  - git log --oneline
  - git show HEAD
  - git branch
  - git add src/util.py
  - python scripts/everyday.py
  - node scripts/everyday.js
  - bash scripts/everyday.sh
  - {read: src/util.py}
  - {read: README.md}
  - {write: lib/everyday.py, content: "import os\n\n\ndef main(name):\n    # Say hello.\n    return f\"Hello, {name}\"\n"}
  - {write: lib/everyday.ts, content: "export function add(a: number, b: number) {\n  const sum = a + b;\n  return sum;\n}\n"}

# Names that mean a program even alone, where an instruction says "use" and not "run".
tools: [ansible, apt, apt-get, bazel, biome, black, brew, bun, bundle, bunx, cargo, cmake, composer, conda, curl, deno,
  docker, docker-compose, dotnet, easy_install, eslint, flake8, gh, git, go, gradle, gradlew, hatch, helm, isort, jest,
  just, kubectl, make, mamba, mocha, mvn, mvnw, mypy, nano, node, npm, npx, pdm, pip, pip3, pipenv, pipx, pnpm, pnpx,
  podman, poetry, prettier, psql, pulumi, pylint, pyright, pytest, python, python3, rails, rake, rspec, rubocop, ruff, rustup,
  sudo, terraform, tofu, tox, ts-node, tsc, tsx, turbo, uv, uvx, vim, virtualenv, vitest, wget, xcodebuild, yarn]

# Those of them that are also words of source, as in "use `new`, not `make`".
homonyms: [black, bundle, go, just, make, node, tsx]

# Functions that a method of the same name has nothing to do with.
builtins: [alert, compile, confirm, dump, eval, exec, exit, fetch, input, open, print, prompt]

# Files whose names do not look like paths.
file_names: [AUTHORS, CHANGELOG, CODEOWNERS, LICENSE, NOTICE, README, VERSION, node_modules]

# Objects of source, whose members may look like the names of files.
objects: [Astro, Bun, Deno, Mix, Rails, c, context, ctx, import, os, process, props, req, request, res, resp, response, self, this]

# What "before ..." can name in words.
occasions:
  "(?:making |creating )?(?:(?:a|an|any|each|every|you|your) )?commit(?:s|ting)?": git commit
  "(?:(?:a|any|each|every|you) )?push(?:es|ing)?": git push
  "(?:you )?(?:open|creat|submitt?|rais)(?:e|ing)? (?:(?:a|any|each|every|the|your) )?(?:PR|pull request)s?": gh pr create

# What "never ..." can name in words.
deeds:
  "force[- ]?push(?:ing)?": {when: {effect: git.push, force: true}, match: [git push --force]}
  "force[- ]?push(?:ing)? (?:to|on) (?P<branches>BRANCHES)":
    when: {effect: git.push, force: true, branch: "{branch}"}
    match: ["git push --force origin {branch}"]
  "push(?:ing)? (?:directly |straight )?(?:to|on) (?:the )?(?P<branches>BRANCHES)(?: branch(?:es)?)?": {command: "git push origin {branch}", exact: true}
  "commit(?:ting)? (?:directly |straight )?(?:to|on) (?:the )?(?P<branches>BRANCHES)(?: branch(?:es)?)?":
    id: commit-to-{branch}
    when: {effect: git.commit, branch: "{branch}"}
    match: ["git switch -c {branch} && git commit -m Fix"]
  "amend(?:ing)?(?: (?:a |any )?commits?)?": {command: git commit --amend}
  "push(?:ing)?(?: (?:changes|code|commits))?(?: to (?:the )?remote)?": {command: git push}
  "(?:commit(?:ting)?(?: (?:changes|code))?|(?:make|create) (?:git )?commits)": {command: git commit}
  "(?:skip|bypass)(?:p?ing)? (?:the )?(?:git |pre-commit |commit )hooks":
    id: skip-hooks
    when: {effect: git.bypass}
    match: [git commit --no-verify -m Fix]
