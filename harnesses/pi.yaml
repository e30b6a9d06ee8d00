# The payloads are an extension handler's `event`, and a digest of its `ctx`.
version: 1
name: pi
title: Pi
tested: 1.10.0
fixtures: pi

fields:
  event: event.type
  session: ctx.sessionId
  cwd: ctx.cwd
  source: event.reason
  prompt: event.prompt
  tool: event.toolName
  input: event.input
  id: event.toolCallId
  output: event.content
  response: [response, event.content]
  last_message: event.content
sources: {new: clear, fork: resume, reload: resume}

events:
  # The shim keeps this context in the system prompt, and renews it after a compaction.
  session_start: {kind: session_start, can: [context]}
  before_agent_start: {kind: turn_start, can: [context], human: {event.messageType: [user, null]}}
  tool_call: {kind: before_tool, can: [deny, ask], cannot_ask: {ctx.hasUI: [false, null]}}
  tool_result:
    kind: after_tool
    can: [context, replace_output]
    # The shim of an older guard would drop the replacement.
    cannot_replace: {shim: null}
    succeeded: {event.isError: false}
    failed: true
  agent_before_settle: {kind: turn_end, when: {event.outcome: completed}, can: [send_back]}

replies:
  deny: {deny: $reason}
  ask: {ask: $reason}
  context: {context: $context}
  notice: {notice: $notice}
  send_back: {send_back: $reason}
  replace_output: {response: $response}
context_limit: 30000

tools:
  bash: {shell: $command}
  powershell: {shell: $command, language: powershell}
  read: {effect: read, path: $path}
  grep: {effect: read, path: $path|., recursive: true, pattern: $pattern, glob: $glob, context: {$context: "!0"}}
  write: {effect: write, path: $path, content: $content}
  edit: {effect: write, path: $path, edits: {each: $edits, old: $oldText, new: $newText}}
  find: {role: discovery}
  ls: {role: discovery}
  tool_search: {role: discovery}
  codemode: {role: discovery} # a script whose own tool calls are each judged
# Pi reads @.env as .env.
path_prefix: "@"
mcp: {name: mcp__*__*}

protect:
  - {path: ~/.pi/agent/extensions/guard.js}
  - {path: "**/.pi/extensions/guard.js"}
  - {path: ~/.pi/agent/settings.json, keys: [extensions]}
  - {path: "**/.pi/settings.json", keys: [extensions]}
  - {path: ~/.pi/agent/trust.json}

install:
  programs: [pi]
  paths: {home: $PI_CODING_AGENT_DIR|~/.pi/agent}
  plugin:
    - user: $home/extensions/guard.js
      project: $project/.pi/extensions/guard.js
      sources: [shims/bridge.js, shims/pi.js]
  skills: {user: $home/skills, project: $project/.pi/skills}
  mcp:
    - user: $home/mcp.json
      project: $project/.pi/mcp.json
      key: [mcpServers, guard]
      value: {command: $guard, args: [mcp]}
  switches:
    - files: [$home/settings.json, $project/.pi/settings.json]
      key: [extensions]
      values: [-extensions/guard.js, "!extensions/guard.js", "!guard.js"]
  folder_trust:
    files: [$home/trust.json]
    key: [$folder]
    values: [true]
    by_hand: Start pi in $project and run /trust.
  gaps:
    - No extension runs under --no-extensions.
