# The payloads are a plugin handler's two arguments. shims/openclaw/index.js adds what is beside them.
version: 1
name: openclaw
title: OpenClaw
tested: 2026.9.6
fixtures: openclaw

fields:
  session: [root, ctx.sessionId]
  subagent: subagent
  cwd: [event.cwd, ctx.workspaceDir, workspace]
  source: event.source
  prompt: event.prompt
  tool: event.toolName
  input: [event.params, event.args]
  id: event.toolCallId
  output: event.result.content
  response: event.result
  last_message: event.lastAssistantMessage

events:
  # The shim's own event. Its context is kept in the system prompt, and renewed after a compaction.
  start:
    - {kind: subagent_start, when: {subagent: "*"}, can: [context]}
    - {kind: session_start, can: [context]}
  before_prompt_build:
    kind: turn_start
    can: [context]
    human:
      ctx.trigger: [user, null]
      ctx.sessionKey: ["!*:subagent:*", null]
      ctx.inputProvenance.kind: [external_user, null]
  # From the CLI, a request for approval is refused without its reason.
  before_tool_call: {kind: before_tool, can: [deny]}
  # Unlike after_tool_call, this is awaited, can add text, and is not sent out of order.
  tool_result_middleware:
    kind: after_tool
    can: [context, replace_output]
    # The shim of an older guard would drop the replacement.
    cannot_replace: {shim: null}
    succeeded:
      - {event.isError: [false, null], event.toolName: "!exec"}
      - {event.result.details.exitCode: 0}
    failed: [{event.isError: true}, {event.result.details.exitCode: "*"}]
  # OpenClaw refuses a request to go on once the turn has had a side effect.
  before_agent_finalize: {kind: turn_end, when: {ctx.sessionKey: ["!*:subagent:*", null]}}

replies:
  deny: {deny: $reason}
  context: {context: $context}
  notice: {notice: $notice}
  replace_output: {response: $response}
context_limit: 30000

tools:
  exec:
    # Code mode has the same name. It is a script whose own tool calls are each judged.
    - {role: discovery, when: [{event.toolKind: code_mode_exec}]}
    - {shell: $command, cwd: $workdir, language: powershell, when: {platform: windows}}
    - {shell: $command, cwd: $workdir}
  read: {effect: read, path: $path|$file_path}
  write: {effect: write, path: $path|$file_path, content: $content}
  edit: {effect: write, path: $path|$file_path, edits: {each: $edits, old: $oldText, new: $newText}}
  apply_patch: {patch: $input}
  ls: {role: discovery}
  tool_search: {role: discovery}
  tool_describe: {role: discovery}
  tool_call: {role: discovery} # the tool that it names is judged next
  ask_user: {role: question}
path_prefix: "@"
mcp: {name: "*__*"}

protect:
  - {path: ~/.openclaw/extensions/guard}
  - path: ~/.openclaw/openclaw.json
    keys: [plugins.enabled, plugins.allow, plugins.deny, plugins.entries.guard]

install:
  programs: [openclaw]
  paths:
    home: $OPENCLAW_STATE_DIR|$OPENCLAW_HOME/.openclaw|~/.openclaw
    config: $OPENCLAW_CONFIG_PATH|$home/openclaw.json
  # There is no project install: a plugin runs only if each person's own config enables it.
  plugin:
    - {user: $home/extensions/guard/index.js, sources: [shims/bridge.js, shims/openclaw/index.js]}
    - {user: $home/extensions/guard/package.json, sources: [shims/openclaw/package.json]}
    - {user: $home/extensions/guard/openclaw.plugin.json, sources: [shims/openclaw/openclaw.plugin.json]}
  skills: {user: $home/skills}
  settings:
    - {user: $config, key: [plugins, entries, guard, enabled], value: true}
    - {user: $config, key: [plugins, entries, guard, hooks, allowConversationAccess], value: true}
    - {user: $config, key: [plugins, allow], item: guard, if_present: true}
  mcp:
    - {user: $config, key: [mcp, servers, guard], value: {command: $guard, args: [mcp]}}
  switches:
    - {files: [$config], key: [plugins, enabled], values: [false]}
    - {files: [$config], key: [plugins, deny], values: [guard]}
  gaps:
    - A Gateway that is running loads the plugin when you restart it.
    - Only the embedded runtime has been tested. The Codex and Copilot runtimes send fewer events.
