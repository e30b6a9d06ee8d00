version: 1
name: openhands
title: OpenHands
tested: 1.16.0
fixtures: openhands

# There is no call id.
fields:
  event: event_type
  session: session_id
  cwd: working_dir
  # The terminal stays where a command left it, which only the result of that command says.
  shell_cwd: tool_response.metadata.working_dir
  prompt: message
  tool: tool_name
  input: tool_input
  output: tool_response.content

# Only a prompt can be given context, so a session is primed at its first turn.
events:
  SessionStart: session_start
  UserPromptSubmit: {kind: turn_start, can: [context]}
  PreToolUse: {kind: before_tool, can: [deny]}
  PostToolUse:
    kind: after_tool
    succeeded: [{tool_name: "!terminal", tool_response.is_error: false}, {tool_response.exit_code: 0}]
    # -1 is a command that is still running.
    failed: {tool_response.exit_code: ["!-1", null]}
  Stop: {kind: turn_end, can: [send_back]}

replies:
  deny: {decision: deny, reason: $reason}
  context: {additionalContext: $context}
  send_back: {decision: deny, reason: $reason}
context_limit: 30000

tools:
  terminal: {shell: $command}
  file_editor:
    - {when: {$command: view}, effect: read, path: $path}
    - {when: {$command: create}, effect: write, path: $path, content: $file_text}
    - {when: {$command: str_replace}, effect: write, path: $path, edits: {old: $old_str, new: $new_str}}
    - {effect: write, path: $path, edits: {new: $new_str}}
  think: {role: discovery}
  task_tracker: {role: discovery}
  invoke_skill: {role: discovery}
  finish: {role: question}
  task: {}
# An MCP tool keeps the name that its server gives it.
mcp: {name: "*", split: false, arguments: $data}

protect:
  - {path: "**/.openhands/hooks.json"}
  - {path: ~/.openhands/hooks.json}

install:
  programs: [openhands]
  paths:
    home: ~/.openhands
    state: $OPENHANDS_PERSISTENCE_DIR|~/.openhands
  hooks:
    user: $home/hooks.json
    project: $project/.openhands/hooks.json
    any_layout: true
    project_replaces_user: true
    entry: {type: command, command: $command, timeout: 30}
    events:
      SessionStart: {}
      UserPromptSubmit: {}
      PreToolUse: {}
      PostToolUse: {}
      Stop: {}
  skills: {user: $home/skills, project: $project/.openhands/skills}
  mcp:
    - {user: $state/mcp.json, key: [mcpServers, guard], value: {command: $guard, args: [mcp]}}
  gaps:
    - OpenHands runs no hook for a subagent's calls.
  project_gaps:
    - In this project, OpenHands no longer reads anyone's own ~/.openhands/hooks.json.
    - OpenHands takes no MCP server from a project, so --mcp works only without --project.
