# From Cursor's documentation. It has no `tested`, because it has never been run against Cursor.
version: 1
name: cursor
title: Cursor
fixtures: cursor

fields:
  event: hook_event_name
  session: [conversation_id, session_id]
  cwd: [cwd, workspace_roots.0]
  prompt: prompt
  tool: tool_name
  input: tool_input
  id: tool_use_id
  output: [error_message, tool_output]

# A shell call also sends beforeShellExecution, which would only judge it a second time.
events:
  sessionStart: {kind: session_start, can: [context]}
  beforeSubmitPrompt: turn_start
  # `ask` is accepted here, but not enforced.
  preToolUse: {kind: before_tool, can: [deny]}
  postToolUse: {kind: after_tool, can: [context], succeeded: {tool_name: "!Shell"}}
  postToolUseFailure: {kind: after_tool, failed: true}
  stop: {kind: turn_end, when: {status: completed}, can: [send_back]}
  preCompact: compaction

replies:
  # Reports differ on which of the two messages the model gets.
  deny: {permission: deny, user_message: $reason, agent_message: $reason}
  context: {additional_context: $context}
  send_back: {followup_message: $reason}
context_limit: 9900

tools:
  Shell:
    - {shell: $command, cwd: $working_directory|$cwd, language: powershell, when: {platform: windows}}
    - {shell: $command, cwd: $working_directory|$cwd}
  Read: {effect: read, path: $file_path|$path}
  Grep: {effect: read, path: $file_path|$path|., recursive: true, pattern: $pattern, glob: $glob, context: true}
  Write: {effect: write, path: $file_path|$path, content: $content|$contents}
  Delete: {effect: delete, path: $file_path|$path}
mcp: {name: "MCP:*"}

protect:
  - {path: "**/.cursor/hooks.json"}
  - {path: ~/.cursor/hooks.json}

install:
  programs: [cursor, cursor-agent]
  paths: {home: ~/.cursor}
  hooks:
    user: &user $home/hooks.json
    project: &project $project/.cursor/hooks.json
    nested: ""
    entry: {command: $command, timeout: 30}
    events:
      sessionStart: {}
      beforeSubmitPrompt: {}
      preToolUse: {}
      postToolUse: {}
      postToolUseFailure: {}
      stop: {}
      preCompact: {}
  skills: {user: $home/skills, project: $project/.cursor/skills}
  settings:
    - {user: *user, project: *project, key: [version], value: 1}
  mcp:
    - user: $home/mcp.json
      project: $project/.cursor/mcp.json
      key: [mcpServers, guard]
      value: {command: $guard, args: [mcp]}
