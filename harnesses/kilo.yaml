# Kilo's CLI is built on OpenCode, and keeps its plugin interface and its tools.
version: 1
name: kilo
based_on: opencode
title: Kilo
tested: 7.7.7
fixtures: kilo

tools:
  background_process:
    - {shell: $command, cwd: $workdir, when: {$command: "*"}}
    - {role: discovery}
  grep: {effect: read, path: $path|., recursive: true, pattern: $pattern, glob: $include, context: {$context: "!0"}}
  # Without an entry, a name with an underscore would be taken for an MCP tool's.
  board_read: {role: discovery}
  kilo_local_recall: {role: discovery}
  board_post: {}
  schedule_wakeup: {}
  cancel_wakeup: {}

protect:
  - {path: ~/.config/kilo/plugins/guard.js}
  - {path: "**/.kilo/plugins/guard.js"}

install:
  programs: [kilo, kilocode]
  paths: {home: $XDG_CONFIG_HOME/kilo|~/.config/kilo}
  plugin:
    - user: $home/plugins/guard.js
      project: $project/.kilo/plugins/guard.js
      sources: [shims/bridge.js, shims/opencode.js]
  skills: {user: $home/skills, project: $project/.kilo/skills}
  mcp:
    - user: $home/kilo.json
      project: $project/kilo.json
      key: [mcp, guard]
      value: {type: local, command: [$guard, mcp]}
  variables: [KILO_PURE]
  gaps:
    - No plugin runs under --pure.
