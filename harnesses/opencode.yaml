# The payloads are the plugin hooks' arguments. shims/opencode.js adds what is beside them.
version: 1
name: opencode
title: OpenCode
tested: 1.19.5
fixtures: opencode

fields:
  session: [root, input.sessionID]
  subagent: subagent
  cwd: directory
  source: input.source
  prompt: output.parts
  tool: input.tool
  input: [input.args, output.args]
  id: input.callID
  output: [output.output, output.content]
  response: output
  last_message: input.text

events:
  # The shim's own event. Its context is kept in the system prompt, and renewed after a compaction.
  start:
    - {kind: subagent_start, when: {subagent: "*"}, can: [context]}
    - {kind: session_start, can: [context]}
  chat.message: {kind: turn_start, can: [context], human: {output.parts.0.synthetic: [false, null]}}
  tool.execute.before: {kind: before_tool, can: [deny]}
  tool.execute.after:
    kind: after_tool
    can: [context, replace_output]
    # The shim of an older guard would drop the replacement.
    cannot_replace: {shim: null}
    succeeded:
      - {input.tool: "!bash", $command: null, output.isError: [false, null]}
      - {output.metadata.exit: 0}
    failed: [{input.tool: bash}, {output.isError: true}]
  session.idle:
    # `opencode run` exits before a further prompt could start.
    - {kind: turn_end, when: {headless: true}}
    - {kind: turn_end, can: [send_back]}

replies:
  deny: {deny: $reason}
  context: {context: $context}
  notice: {notice: $notice}
  send_back: {send_back: $reason}
  replace_output: {response: $response}
context_limit: 30000

tools:
  bash:
    - {shell: $command, cwd: $workdir, language: cmd, when: {platform: windows, "env:SHELL": "*cmd.exe"}}
    - {shell: $command, cwd: $workdir, language: powershell, when: {platform: windows, "env:SHELL": ["!*bash*", null]}}
    - {shell: $command, cwd: $workdir}
  read: {effect: read, path: $filePath}
  grep: {effect: read, path: $path|., recursive: true, pattern: $pattern, glob: $include}
  write: {effect: write, path: $filePath, content: $content}
  edit: {effect: write, path: $filePath, edits: {old: $oldString, new: $newString, all: $replaceAll}}
  apply_patch: {patch: $patchText}
  glob: {role: discovery}
  list_mcp_resources: {role: discovery}
  execute: {role: discovery} # a script whose own tool calls are each judged
  question: {role: question}
  plan_enter: {role: question}
  plan_exit: {role: question}
# SERVER_TOOL, where both may have underscores of their own.
mcp: {name: "*_*", split: false}

protect:
  - {path: ~/.config/opencode/plugins/guard.js}
  - {path: "**/.opencode/plugins/guard.js"}

install:
  programs: [opencode]
  paths: {home: $XDG_CONFIG_HOME/opencode|~/.config/opencode}
  plugin:
    - user: $home/plugins/guard.js
      project: $project/.opencode/plugins/guard.js
      sources: [shims/bridge.js, shims/opencode.js]
  skills: {user: $home/skills, project: $project/.opencode/skills}
  mcp:
    - user: $home/opencode.json
      project: $project/opencode.json
      key: [mcp, guard]
      value: {type: local, command: [$guard, mcp]}
  variables: [OPENCODE_PURE]
  gaps:
    - No plugin runs under --pure.
