version: 1
name: droid
title: Droid
tested: 0.215.0
fixtures: droid

# There is no call id.
fields:
  event: hook_event_name
  session: session_id
  cwd: cwd
  source: source
  prompt: prompt
  tool: tool_name
  input: tool_input
  output: tool_response

events:
  SessionStart: {kind: session_start, can: [context]}
  # `droid exec` does not send it.
  UserPromptSubmit: {kind: turn_start, can: [context]}
  PreToolUse: {kind: before_tool, can: [deny]}
  # Nothing follows a call that fails.
  PostToolUse: {kind: after_tool, can: [context], succeeded: {$fireAndForget: [false, null]}}
  Stop: {kind: turn_end, can: [send_back]}

replies:
  deny:
    hookSpecificOutput: {hookEventName: $event, permissionDecision: deny, permissionDecisionReason: $reason}
  context:
    hookSpecificOutput: {hookEventName: $event, additionalContext: $context}
  notice: {systemMessage: $notice}
  send_back: {decision: block, reason: $reason}

tools:
  Execute: {shell: $command}
  Read: {effect: read, path: $file_path}
  Grep:
    effect: read
    path: $path|.
    recursive: true
    pattern: $pattern
    glob: $glob_pattern
    hidden: {$output_mode: [file_paths, null]}
    context: [{$context: "*"}, {$context_before: "*"}, {$context_after: "*"}, {$multiline: true}]
  Create: {effect: write, path: $file_path, content: $content}
  Edit: {effect: write, path: $file_path, edits: {old: $old_str, new: $new_str, all: $change_all}}
  ApplyPatch: {patch: $input|$patch|$}
  LS: {role: discovery}
  Glob: {role: discovery}
  ToolSearch: {role: discovery}
  AskUser: {role: question}
  ExitSpecMode: {role: question}
mcp: {name: "*___*"}

protect:
  - {path: "**/.factory/settings.json", keys: &switches [hooks, hooksDisabled]}
  - {path: "**/.factory/settings.local.json", keys: *switches}
  - {path: ~/.factory/settings.json, keys: *switches}
  - {path: "**/.factory/hooks.json"}
  - {path: "**/.factory/hooks/hooks.json"}

install:
  programs: [droid]
  paths: {home: $FACTORY_HOME_OVERRIDE/.factory|~/.factory}
  # Not hooks.json: an event named there would turn off the person's own hooks in settings.json.
  hooks:
    user: &user $home/settings.json
    project: &project $project/.factory/settings.json
    accepts: [comments]
    entry: {type: command, command: $command, timeout: 30}
    events:
      SessionStart: {}
      UserPromptSubmit: {}
      PreToolUse: {}
      PostToolUse: {}
      Stop: {}
  skills: {user: $home/skills, project: $project/.factory/skills}
  mcp:
    - user: $home/mcp.json
      project: $project/.factory/mcp.json
      key: [mcpServers, guard]
      value: {type: stdio, command: $guard, args: [mcp]}
  switches:
    - {files: [*user, *project], key: [hooks, hooksDisabled], values: [true]}
    - {files: [*user, *project], key: [hooksDisabled], values: [true]}
    - {files: [$home/hooks.json, $project/.factory/hooks.json], key: [hooksDisabled], values: [true]}
    - files: [$home/hooks.json, $home/hooks/hooks.json]
      key: [PreToolUse]
      by_hand: Move those hooks to `hooks` in settings.json, beside guard's.
  gaps:
    - An event that has hooks in hooks.json loses those in settings.json, where guard's are.
