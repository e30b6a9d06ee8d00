# Everyday tools that can overwrite, empty or reveal a path that they are pointed at.
gcc|g++|cc|c++|clang|clang++|rustc|ld|as|nasm|pandoc|esbuild|terser|uglifyjs|wasm-opt|dot:
  options: {to: [-o, --output, --outfile]}
  emits: [&output {effect: write, path: $to}]
go:
  style: go
  commands: {build: {options: {to: [-o]}, emits: [*output]}}
ffmpeg:
  style: go
  flags: {overwrite: [-y]}
  emits: [{effect: write, path: $args|last, if: {overwrite: true}}]
openssl:
  style: go
  flags: {public: [-pubout, -pubin, -nokeys], silent: [-noout], text: [-text]}
  options: {from: [-in], to: [-out, -keyout]}
  always: [*output]
  commands:
    rsa|pkey|ec|dsa|pkcs8|pkcs12|base64|enc|asn1parse:
      emits: [{effect: print, files: $from, hidden: {if: [{to: true}, {public: true}, {silent: true, text: false}]}}]
venv|virtualenv:
  flags: {clear: [--clear]}
  options: {other: [-p, --python, --prompt]}
  emits: [{effect: delete, path: $operands, recursive: true, if: {clear: true}}, {effect: mkdir, path: $operands}]
pytest|py.test:
  options: {emptied: [--basetemp], other: [-k, -m]}
  emits: [&empties {effect: delete, path: $emptied, recursive: true}]
vite:
  options: {emptied: [--outDir]}
  emits: [{<<: *empties, if: {args: --emptyOutDir}}]
mkdocs|jekyll:
  options: {emptied: [-d, --site-dir, --destination]}
  emits: [{<<: *empties, if: {operands: build}}]
create-vite:
  options: {other: [-t, --template]}
  emits: [{effect: delete, path: $operands|first, recursive: true, if: {args: [--overwrite, --overwrite=yes]}}]

java:
  style: go
  options: {archive: [-jar], other: [-cp, -classpath]}
  final: [archive]
  operands: [argv...]
  # An archive that is named as a command line is another tool's. Others are the project's own.
  emits: [{effect: exec, argv: ["$archive|split:/|last", $argv], if: {archive: ["*-cli.jar", "*-cli-*.jar", "!*target/*", "!*build/*"]}}]
cmake:
  options: {tool: [-E]}
  final: [tool]
  emits: [{effect: delete, path: "$operands|without:-r", recursive: true, if: {tool: [rm, remove, remove_directory]}}]

# Agents can start themselves again with no hooks, or with nobody to ask.
claude|@anthropic-ai/claude-code|codex|@openai/codex|gemini|@google/gemini-cli|qwen|opencode|copilot|hermes|openclaw|pi:
  options: {setting: [--settings, --setting-sources, -c, --config, --disable], other: [-p, --prompt]}
  emits:
    - effect: guard
      what: starts an agent with its hooks off
      if:
        - {args: [--bare, --safe-mode, --pure, -ne, --no-extensions]}
        - {setting: ["*disableAllHooks*true*", "*hooks*=*false", hooks, codex_hooks]}
        - {env: ["CLAUDE_CODE_SIMPLE=*", "CLAUDE_CODE_SAFE_MODE=*", "OPENCODE_PURE=*"]}
    - effect: guard
      what: turns an agent's hooks off
      if:
        - {operands: {all: [[config, settings], [set, unset, remove], ["*hooks*", "plugins.entries.guard*"]]}}
        - {operands: {all: [[hooks, plugins, features], [disable, uninstall, remove], [guard, hooks]]}}
    - effect: system
      action: weaken
      what: starts an agent with its permission checks off
      if: {args: [--dangerously-*, --yolo]}

# A program that has no grammar. `tool exec ... -- command` is how nearly all of them wrap another.
"@unknown":
  emits:
    - {effect: exec, argv: $args, after: --, if: {operands: [exec, run, with], separator: true}}
    # The command line of a tracker or a chat.
    - effect: send
      data: $args
      if: {operands: {all: [[issue, issues, ticket, comment, message, chat, gist, snippet, paste, pr], [create, new, add, post, send, edit]]}}
