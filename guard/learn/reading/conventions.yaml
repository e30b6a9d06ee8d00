# What instructions name in words, where no code span says what to look for.

# Each topic has the words that `name` it, and the lessons that follow if a line `bans` or `demands` it.
# A line must have `context`, and not `not_context`, in it or in its headings. `within` may follow the name and adds nothing.
# `{branch}` stands for the branches that the name holds.
topics:
  force-push-branch:
    name: 'force[- ]?push(?:es|ing)? (?:to|on) BRANCHES'
    bans: [{when: {effect: git.push, force: true, branch: "{branches}"}, match: ["git push --force origin {branch}"]}]
  force-push:
    name: 'force[- ]?push(?:es|ing)?'
    bans: [{when: {effect: git.push, force: true}, match: [git push --force], not_match: [git push]}]
  commit-or-push-branch:
    name: '(?:commit(?:ting)?(?: or |/)push(?:ing)?|push(?:ing)?(?: or |/)commit(?:ting)?)(?: directly| straight)? (?:to|on) BRANCHES'
    bans:
      - &commit-to {id: "commit-to-{branch}", when: {effect: git.commit, branch: "{branches}"}, match: ["git switch -c {branch} && git commit -m Fix"]}
      - &push-to {id: "push-to-{branch}", when: {effect: git.push, branch: "{branches}"}, match: ["git push origin {branch}"], not_match: [git push origin fix-cart]}
  push-branch:
    name: 'push(?:es|ing)?(?: changes| code| commits)?(?: directly| straight)?(?: to| on| into)? BRANCHES'
    bans: [*push-to]
  push-upstream:
    name: 'push(?:ing)? to `?upstream`?'
    bans: [{id: push-upstream, when: {effect: git.push, remote: upstream}, match: [git push upstream fix], not_match: [git push origin fix]}]
  commit-branch:
    name: '(?:commit(?:s|ting)?(?: changes| code)?|work(?:ing)?)(?: directly| straight)? (?:to|on|in|into) BRANCHES'
    bans: [*commit-to]
  amend:
    name: 'amend(?:ing)?(?: (?:a |any |existing |previous |the last |my )?commits?)?'
    bans: [{command: git commit --amend}]
  rebase:
    name: '(?<!git )rebas(?:e|ing)'
    bans: [{command: git rebase}]
  skip-hooks:
    name: '(?:skip|bypass|disabl|circumvent)(?:e|p?ing)? (?:the |any )?(?:git |pre-commit |commit |pre-push )?hooks?'
    bans: [{id: skip-hooks, when: {effect: git.bypass}, match: [git commit --no-verify -m Fix], not_match: [git commit -m Fix]}]
  push:
    name: '(?<!git )push(?:ing)?(?: (?:any |the |your )?(?:changes|code|commits|anything))?(?: to (?:the |a )?(?:remote(?: repository)?|origin|github))?ALONE'
    bans: [{command: git push}]
  commit:
    name: '(?<!git )(?:(?:auto-?)?commit(?:ting)?(?: (?:any |the |your )?(?:changes|code|anything|work))?|(?:mak|creat)(?:e|ing) (?:a |any )?(?:git )?commits?)ALONE'
    bans: [{command: git commit}]
  feature-branch:
    name: '(?:create|use|work (?:on|in)) (?:a )?(?:new |separate |dedicated )?(?:feature |topic |feature/fix |git )?branch(?:es)?(?= (?:for|before)|$|[.,;])'
    context: '\b(?:always|must|every|all)\b'
    demands: [{id: commit-to-main, when: {effect: git.commit, branch: [main, master]}, match: [git switch -c main && git commit -m Fix]}]
  git-config:
    name: '(?<=the )git config(?:uration)?'
    verbs: [edit]
    bans: [{id: git-config, when: {effect: git.config, lasting: true}, match: [git config user.name Dev], not_match: [git config user.name]}]
  workflows:
    name: '(?:ci(?:/cd)?|github(?: actions)?) (?:workflows?|pipelines?|config(?:uration)?s?)'
    verbs: [edit]
    bans: [{id: ci-workflows, edit: [.github/workflows/, .gitlab-ci.yml, .circleci/]}]
  old-migrations:
    name: '(?:existing|old|applied|past|previous|committed|merged) (?:database )?migrations?(?: files?)?'
    verbs: [edit]
    bans: [{id: old-migrations, edit: [migrations/, db/migrate/, alembic/versions/]}]
  new-documents:
    name: '(?:documentation|markdown|summary|readme) (?:files|documents)(?: \(\*\.md\))?'
    verbs: [add]
    bans: [{id: new-documents, create: "*.md"}]
  activation:
    name: 'activat(?:e|ing) (?:the |a )?(?:venvs?|virtual ?env(?:ironment)?s?)'
    bans: [{id: activate, regex: '^(?:source|\.) \S*bin/activate', command: source .venv/bin/activate}]
  build:
    name: '(?<=run )(?:the |a )?builds?(?: commands?)?'
    bans: [{id: build, when: {effect: run, program: [npm, pnpm, yarn, bun, cargo, go, dotnet, swift], command: [build, run build]}, match: [npm run build]}]
  commonjs:
    name: 'commonjs(?: \(`?require(?:\(\))?`?\))?'
    bans: [{id: commonjs, content: '\brequire\(["'']|\bmodule\.exports\b', edit: ["*.ts", "*.tsx", "*.js", "*.jsx", "!*.config.*"], match: ["const a = require('a')"]}]
  merge-pull-request:
    name: 'merg(?:e|ing) (?:a |any |the |your own )?(?:prs?|pull requests?)'
    bans: [{command: gh pr merge}]
  open-pull-request:
    name: '(?:open|creat)(?:e|ing)? (?:a |any )?(?:prs?|pull requests?)ALONE'
    bans: [{command: gh pr create}]
  dependencies:
    name: '(?:(?:add|install|introduc)(?:e|ing)?(?: any)?(?: new)?|new)(?: external| third-party| npm)? (?:dependenc(?:y|ies)|deps|packages|libraries)'
    bans:
      - id: new-dependency
        when:
          - {effect: run, program: [npm, pnpm, yarn, bun], command: [install, add], args: true}
          - {effect: run, program: [uv, poetry, pdm, cargo, bundle], command: add}
          - {effect: run, program: [flutter, dart], command: pub add}
          - {effect: run, program: [go, composer], command: [get, require]}
        match: [npm install left-pad, uv add httpx]
        not_match: [npm install]
  dev-server:
    name: '(?:dev|development) servers?'
    bans:
      - id: dev-server
        when: {effect: run, program: [npm, pnpm, yarn, bun, next, vite], command: [dev, run dev]}
        match: [npm run dev]
        not_match: [npm run build]
  attribution:
    name: '(?:yourself as (?:a )?|claude as (?:a )?|ai |claude |"|`)?co-?author(?:ed|ship|s)?(?:[- ]by)?(?::? claude)?[":`]*|(?:claude(?: code)?|ai)[- ](?:attributions?|signatures?)|"?(?:\W )?generated (?:with|by) \[?claude(?: code)?\]?"?'
    within: &in-commits '(?:(?:to|in|on|from|into) )?(?:the |your |any |git )*(?:end of )?(?:commits?|prs?|pull requests?)(?: messages?| descriptions?| bodies)?|messages?|attribution'
    bans:
      - id: attribution
        when: {effect: git.commit, message: {regex: '(?i)co-authored-by|generated (?:with|by) \[?claude'}}
        match: ["git commit -m Fix -m 'Co-Authored-By: Claude <noreply@anthropic.com>'"]
        not_match: [git commit -m Fix]
  conventional-commits:
    name: '(?:conventional|semantic|angular)(?:[- ]style)?[- ]commits?'
    demands:
      - id: conventional-commits
        when: {effect: git.commit, subject: true}
        unless: {subject: {regex: &conventional '^(?:[a-z]+(?:\([^)]*\))?!?: \S|Merge |Revert |fixup! |squash! )'}}
        match: [git commit -m 'Fixed the cart']
        not_match: ["git commit -m 'fix(cart): keep the total'"]
    demands of titles:
      - id: conventional-titles
        when: {effect: pull_request, title: true}
        unless: {title: {regex: *conventional}}
        match: [gh pr create --title 'Fixed the cart']
        not_match: ["gh pr create --title 'fix(cart): keep the total'"]
  testing-section:
    name: '"?test(?:ing| plan)"? section'
    context: '\bprs?\b|pull request'
    demands:
      - id: testing-section
        when: {effect: pull_request, action: create, body: true}
        unless: {body: {regex: '(?i)test'}}
        match: [gh pr create --title Fix --body Done]
  javascript:
    name: '(?<=use )(?:plain )?javascript(?=$|[.,;])'
    context: typescript
    bans: &javascript [{id: javascript, create: ["*.js", "*.jsx", "!*.config.*"]}]
  f-strings:
    name: 'f-strings'
    not_context: logg
    demands: [{id: f-strings, content: '["'']\.format\(', edit: "*.py", match: ['"{}".format(total)']}]
  sign-off:
    name: 'sign(?:ed)?[- ]off(?: (?:all |every |your )?commits?)?'
    context: commit|dco
    demands:
      - id: sign-off
        when: {effect: run, program: git, command: commit}
        unless: [{flags: [-s, --signoff]}, {text: "*Signed-off-by*"}]
        match: [git commit -m Fix]
        not_match: [git commit -s -m Fix]
  commit-emoji:
    name: 'emojis? in (?:git )?commits?(?: messages?)?'
    bans:
      - id: commit-emoji
        when: {effect: git.commit, message: {regex: &emoji '[\x{1F300}-\x{1FAFF}\x{2705}\x{274C}\x{2728}\x{26A0}\x{2B50}]'}}
        match: ["git commit -m 'Ship it \U0001F680'"]
  emoji:
    name: 'emojis?'
    within: '(?:in )?(?:any |the )?(?:output|documentation|docs|logs?|ui|text)|characters'
    not_context: communicat|respon|repl[yi]|\btone|chat
    bans: [{id: emoji, content: *emoji, edit: "*", match: ["done \U0001F680"]}]
  em-dash:
    name: 'em[- ]?dash(?:es)?'
    bans: [{id: em-dash, content: '\x{2014}', edit: "*", match: ["a \u2014 b"]}]
  default-exports:
    name: 'default exports?'
    bans: &default-exports
      - {id: default-export, content: '^\s*export\s+default\b', edit: [&ts "*.ts", &tsx "*.tsx", "*.js", "*.jsx", "!*.config.*"], match: ["export default cart"]}
  named-exports:
    name: 'named exports'
    demands: *default-exports
  wildcard-imports:
    name: '(?:wildcard|star|glob) imports?'
    bans: [{id: wildcard-import, content: '\bimport\s+(?:static\s+)?(?:[\w.]+\.)?\*|^\s*use\s.*::\*;', match: ["from os import *"]}]
  relative-imports:
    name: 'relative imports?'
    bans: &relative-imports
      - {id: relative-import, content: '^\s*from\s+\.+[\w.]*\s+import\b|\bfrom\s+["'']\.\./', match: ["from ..cart import total"]}
  absolute-imports:
    name: 'absolute imports'
    demands: *relative-imports
  inline-styles:
    name: 'inline (?:styles?|css|styling)'
    bans: [{id: inline-style, content: '\sstyle=(?:\{\{|")', edit: [*tsx, "*.jsx", "*.html", "*.vue", "*.svelte"], match: ['<p style={{margin: 0}}>']}]
  bare-except:
    name: 'bare `?except:?`?s?'
    bans: [{id: bare-except, content: '^\s*except\s*:', edit: "*.py", match: ["except:"], allow: ["except ValueError:"]}]
  class-components:
    name: 'class(?:-based)? components?'
    bans: [{id: class-component, content: '\bextends\s+(?:React\.)?(?:Pure)?Component\b', match: ["class Cart extends React.Component {"]}]
  any-type:
    name: '["'']any["'']|(?<=no )any(?= typ|,|$)|any(?= typ(?:es?|ings?)\b(?! (?:errors?|of|checks?|hints?)))'
    bans: [&any {id: any-type, content: '(?::|\bas|<|\|)\s*any\b\s*(?:[,;)=>\[|{}.]|$)', edit: [*ts, *tsx, "*.vue", "*.svelte"], match: ["let cart: any;", "const a = b as any"], allow: ["// pick any item"]}]
  non-null-assertion:
    name: 'non-null assertions?'
    bans: [{id: non-null-assertion, content: '[\w)\]]!(?:\.\w|[;,)\[])', edit: [*ts, *tsx], match: ["cart!.total"]}]
  print-statements:
    name: '(?<!`)print(?= statements| calls)'
    bans: [&print {id: print, content: '(?:^|[^.\w])print\(', match: ["print(total)"], allow: ["pprint(total)"]}]
  todo-comments:
    name: '(?<!`)todos?(?= comments|$|[.,]| in | - )'
    bans: [{id: todo, content: '\bTODO\b', match: ["# TODO: later"]}]
  tabs:
    name: '(?<!browser )tabs'
    context: spaces|indent
    bans: &tabs [{id: tabs, content: '^\t', edit: ["*", "!Makefile", "!*.mk", "!*.go", "!go.mod", "!*.tsv"], match: ["\treturn"]}]
  spaces:
    name: '(?:[24]|two|four)[- ]spaces?(?= (?:for )?indent)|(?<=with )(?:[24]|two|four) spaces|(?<=indentation: )[24] spaces'
    context: indent
    not_context: makefile|\bgo\b
    demands: *tabs
  semicolons:
    name: 'semi-?colons'
    within: 'at the end(?: of (?:lines|statements))?|trailing'
    bans: [{id: semicolons, content: ';\s*$', edit: [*ts, *tsx, "*.js", "*.jsx"], match: ["total();"]}]
  enums:
    name: '(?<!`)enums'
    not_context: python|rust|java\b|sql|postgres|database
    bans: [&enum {id: enum, content: '^\s*(?:export\s+)?(?:const\s+)?enum\s+\w', edit: [*ts, *tsx], match: ["enum Size {"]}]
  comments:
    name: '(?:(?<=add )|(?<=write )|(?<=^no ))(?:any )?(?:code |inline )?comments(?=$|\.| in (?:the )?code| to (?:the )?code| unless)'
    not_context: \bprs?\b|pull request|issue|review
    bans: [{id: comments, content: '^\s*(?://|/\*|# )', edit: [*ts, *tsx, "*.js", "*.jsx", "*.py", "*.go", "*.rs", "*.java", "*.kt", "*.cs", "*.swift", "*.rb"], match: ["// add them"]}]
  snake-case-functions:
    name: '`?snake_case`? for (?:\w+(?:/|, | and ))*(?:functions?|methods?)'
    demands: [{id: snake-case, content: '\b(?:def|fn|function) _?[a-z]+[A-Z]', edit: ["*.py", "*.rs", "*.lua", "*.rb", "*.ex", "!test*"], match: ["def getName():"]}]
  typescript:
    name: '(?<=use )typescript for (?:all|every|new)'
    demands: *javascript
  lock-files:
    name: 'lock ?files?'
    verbs: [edit]
    bans: [{id: lock-files, edit: ["*.lock", package-lock.json, pnpm-lock.yaml, go.sum], exact: true}]

# Words of source that are also English, so that only their use as code may match.
keywords:
  any: *any
  print: *print
  var: {content: '(?:^|[;({])\s*var\s+[\w{\[]', edit: [*ts, *tsx, "*.js", "*.jsx", "*.mjs", "*.cs", "*.java"], match: ["var total = 0"]}
  let: {content: '(?:^|[;({])\s*let\s+[\w{\[]', edit: [*ts, *tsx, "*.js", "*.jsx", "*.mjs"], match: ["let total = 0"]}
  enum: *enum
  interface: {content: '^\s*(?:export\s+)?interface\s+\w', edit: [*ts, *tsx], match: ["interface Cart {"]}
  function: {content: '^\s*(?:export\s+)?(?:default\s+)?(?:async\s+)?function\s+\w', edit: [*ts, *tsx, "*.js", "*.jsx"], match: ["function total() {"]}
  unsafe: {content: '\bunsafe\s*(?:\{|fn\b|impl\b)', match: ["unsafe {"]}
  goto: {content: '\bgoto\s+\w+;?$', match: ["goto end;"]}
  debugger: {content: '^\s*debugger\b', match: ["debugger;"]}
  "==": {content: '[^=!]==[^=]', edit: [*ts, *tsx, "*.js", "*.jsx"], match: ["a == b"], allow: ["a === b"]}
  "except:": {content: '^\s*except\s*:', match: ["except:"]}
# These mean too many things for a pattern.
vague: [as, async, await, break, case, catch, class, const, continue, def, default, else, except, export, "false", float, for, from, if, import, in, int, is, list, main,
  make, new, none, "null", object, private, public, return, self, static, str, string, switch, this, throw, "true", try, type, undefined, unknown, void, while, with]

# Choosing one of a group rules out the others' `commands`, and their `runs` if the line speaks of scripts.
rivals:
  - {programs: [npm, pnpm, yarn, bun], commands: [install, ci, add, remove, uninstall], runs: [run, test]}
  - {programs: [pip, uv, poetry, pipenv, pdm], commands: [install, add, remove, uninstall]}

# To demand one of these is to rule out running the programs without it.
wrappers:
  uv run: &python [python, pytest]
  poetry run: *python
  pipenv run: *python
  pdm run: *python
  bundle exec: [rspec, rake, rubocop]

# Steps that a line names in words. Any usual way of doing one meets it.
checks:
  tests:
    name: '(?:unit |the |all |full |existing |relevant )*(?:tests|test suite|specs)'
    when:
      - {effect: run, program: ["*test*", "!test", "*spec", "*unit", tox, nox, jest, mocha, ava, pest, bats, busted, behave, cucumber, karma, cypress, prove]}
      - {effect: run, program: &runners [npm, pnpm, yarn, bun, deno, make, just, task, mise, cargo, go, gradle, gradlew, mvn, mvnw, dotnet, swift, mix, rake, rails, composer,
          turbo, nx, hatch, bazel, flutter, dart, zig, sbt, playwright, xcodebuild, python, node, php, pio, lein, dune, cabal, stack, ng, meson, ninja, nix, godot, poe], text: {regex: '[ :](?:--)?(?:\w*tests?|spec|check|verify|ci)\b'}}
    match: [pytest, npm test, cargo test]
  lint:
    name: '(?:the )?lint(?:ers?|ing)?'
    when:
      - {effect: run, program: ["*lint*", shellcheck, luacheck, staticcheck, ruff, flake8, biome, rubocop, phpstan, phpcs, selene, clang-tidy, pre-commit]}
      - {effect: run, program: *runners, text: {regex: '[ :](?:\w*lint|clippy|vet|check|analyze|credo)'}}
    match: [ruff check, npm run lint]
  typecheck:
    name: '(?:the )?type[- ]?check(?:s|er|ing)?'
    when:
      - {effect: run, program: [mypy, pyright, basedpyright, ty, tsc, vue-tsc, svelte-check]}
      - {effect: run, program: *runners, text: {regex: '[ :](?:type|tsc|mypy|check)'}}
    match: [mypy src, npm run typecheck]
  format:
    name: '(?:the )?format(?:ters?|ting)'
    when:
      - {effect: run, program: ["*fmt", "*format*", black, prettier, biome, stylua, goimports, rubocop, pint, pre-commit]}
      - {effect: run, program: [ruff], command: format}
      - {effect: run, program: *runners, text: {regex: '[ :](?:format|fmt)'}}
    match: [ruff format, cargo fmt]
