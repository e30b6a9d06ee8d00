version: 1
name: codex
title: Codex
tested: 0.177.3
fixtures: codex

fields:
  event: hook_event_name
  session: session_id
  subagent: agent_id
  cwd: cwd
  source: source
  prompt: prompt
  tool: tool_name
  input: tool_input
  # A patch given through the shell starts as a Bash call, and only the patch is seen to end.
  id: [parent_tool_use_id, tool_use_id]
  output: [tool_response.content, tool_response]
  response: tool_response
  last_message: last_assistant_message

events:
  # It follows a compaction too, even in the middle of a turn.
  SessionStart: {kind: session_start, can: [context]}
  SubagentStart: {kind: subagent_start, can: [context]}
  UserPromptSubmit: {kind: turn_start, can: [context]}
  PreToolUse:
    # That patch has just been judged as a shell command. Twice would need two approvals.
    - {kind: other, when: {tool_name: apply_patch, parent_tool_use_id: "*"}}
    # Codex runs the tool when a hook answers `ask`.
    - {kind: before_tool, can: [deny, context]}
  # The person is about to be asked, so to ask is to leave the decision out.
  PermissionRequest:
    kind: permission
    can: [deny, ask]
    replies:
      deny: {hookSpecificOutput: {hookEventName: $event, decision: {behavior: deny, message: $reason}}}
      ask: {systemMessage: $reason}
  # A shell command's exit status is not sent. Other tools get this event only when they succeed.
  PostToolUse: {kind: after_tool, can: [context, replace_output], succeeded: {tool_name: "!Bash"}}
  Stop: {kind: turn_end, can: [send_back]}

# One unknown key voids the whole reply, and the tool runs.
replies:
  deny:
    hookSpecificOutput: {hookEventName: $event, permissionDecision: deny, permissionDecisionReason: $reason}
  context:
    hookSpecificOutput: {hookEventName: $event, additionalContext: $context}
  notice: {systemMessage: $notice}
  send_back: {decision: block, reason: $reason}
  replace_output: {decision: block, reason: $output}
context_limit: 9900

tools:
  Bash:
    - {shell: $command, language: powershell, when: {platform: windows}}
    - {shell: $command}
  apply_patch: {patch: $command}
  view_image: {effect: read, path: $path}
  tool_search: {role: discovery}
  list_mcp_resources: {role: discovery}
  list_mcp_resource_templates: {role: discovery}
  request_user_input: {role: question}
mcp: {name: mcp__*__*}

protect:
  - {path: "**/.codex/hooks.json"}
  - {path: ~/.codex/hooks.json}
  - {path: /etc/codex/requirements.toml}
  - {path: "**/.codex/config.toml", keys: [hooks, features.hooks, features.codex_hooks]}
  - {path: ~/.codex/config.toml, keys: [hooks, features.hooks, features.codex_hooks, projects]}

install:
  programs: [codex]
  paths: {home: $CODEX_HOME|~/.codex}
  resolves: [CODEX_HOME]
  hooks:
    user: $home/hooks.json
    project: $project/.codex/hooks.json
    entry: {type: command, command: $command, timeout: 30}
    fail_closed: {onFailure: block}
    # Codex's own limit is in bytes, and would cut text that is not ASCII short.
    with_context: {additionalContextLimit: 0}
    events:
      SessionStart: {}
      SubagentStart: {}
      UserPromptSubmit: {}
      PreToolUse: {}
      PermissionRequest: {}
      PostToolUse: {}
      Stop: {}
    trust:
      file: $home/config.toml
      table: [hooks, state]
      position: "$file:$event:$group:$index"
      hash_key: trusted_hash
      enabled_key: enabled
      defaults: {async: false}
      hashed: {event_name: $event, hooks: [$entry]}
  skills: {user: $home/skills, project: $project/.codex/skills}
  mcp:
    - user: $home/config.toml
      project: $project/.codex/config.toml
      key: [mcp_servers, guard]
      value: {command: $guard, args: [mcp]}
  switches:
    - {files: &config [$home/config.toml, $project/.codex/config.toml], key: [features, hooks], values: [false]}
    - {files: *config, key: [features, codex_hooks], values: [false]}
  folder_trust:
    files: [$home/config.toml]
    key: [projects, $folder, trust_level]
    values: [trusted]
    inherited: false
    by_hand: Start codex in $project and trust the folder.
  gaps: &gaps
    - >-
      What Codex types into a shell that it has left open reaches no hook. To close that gap, set
      unified_exec_tty = false under [features] in config.toml.
  managed:
    folder: {linux: $system/codex, darwin: /etc/codex, win32: $system/OpenAI/Codex}
    files: [requirements.toml]
    settings: [{key: [features, hooks], value: true}]
    stops_all: [{key: [features, hooks], value: false}]
    stops_others: [{key: [allow_managed_hooks_only], value: true}]
    gaps: *gaps
  project_gaps:
    - Each teammate trusts these hooks once, with `guard install codex --project` or when Codex asks.
