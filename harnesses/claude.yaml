version: 1
name: claude
title: Claude Code
tested: 2.1.358
fixtures: claude

fields:
  event: hook_event_name
  session: session_id
  subagent: agent_id
  cwd: cwd
  source: source
  prompt: prompt
  tool: tool_name
  input: tool_input
  id: tool_use_id
  output: [error, tool_response.stdout, tool_response.file.content, tool_response.content, tool_response]
  response: [error, tool_response]
  last_message: last_assistant_message

events:
  # It follows a compaction too, so PreCompact is not needed.
  SessionStart: {kind: session_start, can: [context]}
  SubagentStart: {kind: subagent_start, can: [context]}
  UserPromptSubmit:
    kind: turn_start
    can: [context]
    human: {prompt: ["!<task-notification>*", null]}
  PreToolUse:
    kind: before_tool
    can: [deny, ask, context]
    cannot_ask:
      # In this mode a call that touches a path which Claude Code itself protects runs unasked.
      - {permission_mode: bypassPermissions}
      # Nobody is there to answer, and a refusal at least names `guard approve`.
      - {permission_mode: dontAsk}
      - {"env:CLAUDE_CODE_ENTRYPOINT": sdk-cli}
  PermissionRequest:
    kind: permission
    can: [deny, ask]
    replies:
      deny: {hookSpecificOutput: {hookEventName: $event, decision: {behavior: deny, message: $reason}}}
      ask: {systemMessage: $reason}
  PostToolUse:
    kind: after_tool
    can: [context, replace_output]
    succeeded: {tool_name: "!Monitor", tool_response.backgroundTaskId: null}
  PostToolUseFailure: {kind: after_tool, can: [context], failed: true}
  Stop: {kind: turn_end, can: [send_back]}

replies:
  deny:
    hookSpecificOutput: {hookEventName: $event, permissionDecision: deny, permissionDecisionReason: $reason}
  ask:
    hookSpecificOutput: {hookEventName: $event, permissionDecision: ask, permissionDecisionReason: $reason}
  context:
    hookSpecificOutput: {hookEventName: $event, additionalContext: $context}
  notice: {systemMessage: $notice}
  send_back: {decision: block, reason: $reason}
  replace_output:
    hookSpecificOutput: {hookEventName: $event, updatedToolOutput: $response}
context_limit: 9900

tools:
  Bash: {shell: $command}
  PowerShell: {shell: $command, language: powershell}
  Monitor: {shell: $command, when: {$command: "*"}}
  Read: {effect: read, path: $file_path}
  Grep:
    effect: read
    path: $path|.
    recursive: true
    pattern: $pattern
    glob: $glob|$type
    hidden: {$output_mode: [count, files_with_matches, null]}
    context: [{$-A: "*"}, {$-B: "*"}, {$-C: "*"}, {$context: "*"}, {$multiline: true}]
  Write: {effect: write, path: $file_path, content: $content}
  Edit: {effect: write, path: $file_path, edits: {old: $old_string, new: $new_string, all: $replace_all}}
  MultiEdit:
    effect: write
    path: $file_path
    edits: {each: $edits, old: $old_string, new: $new_string, all: $replace_all}
  NotebookEdit: {effect: write, path: $notebook_path, edits: {new: $new_source}}
  # It runs in the worktree that it removes, and deletes that one's branch too.
  ExitWorktree:
    - shell: git worktree remove --force .; git branch -D "$(git branch --show-current)"
      when: {$action: remove, $discard_changes: true}
    - {shell: git worktree remove ., when: {$action: remove}}
  Glob: {role: discovery}
  ToolSearch: {role: discovery}
  ListMcpResourcesTool: {role: discovery}
  AskUserQuestion: {role: question}
  EnterPlanMode: {role: question}
  ExitPlanMode: {role: question}
mcp: {name: mcp__*__*}

# Both run the hooks in Claude Code's settings. The environment alone would not tell them apart,
# since one agent can be started from another.
also_run_by:
  copilot: {timestamp: "*", transcript_path: null, "env:COPILOT_CLI": "*"}
  cursor: {cursor_version: "*"}

# PostToolUseFailure cannot replace a result, so a failed command is masked as its shell exits.
failed_commands: {setup_file: CLAUDE_ENV_FILE, output: "*/tasks/*.output"}

deny_reads:
  key: [permissions, deny]
  rule: Read(*)
  # Each file, with the folder that a pattern such as /secrets starts from.
  files:
    $CLAUDE_CONFIG_DIR/settings.json|~/.claude/settings.json: $CLAUDE_CONFIG_DIR|~/.claude
    $project/.claude/settings.json: $project
    $project/.claude/settings.local.json: $project
    /etc/claude-code/managed-settings.json: $project
    /Library/Application Support/ClaudeCode/managed-settings.json: $project

protect:
  - path: "**/.claude/settings.json"
    keys: &switches
      - hooks
      - disableAllHooks
      - env.CLAUDE_CODE_SIMPLE
      - env.CLAUDE_CODE_SAFE_MODE
      - env.XDG_CONFIG_HOME
      - env.XDG_STATE_HOME
      - env.XDG_CACHE_HOME
  - {path: "**/.claude/settings.local.json", keys: *switches}
  - {path: ~/.claude/settings.json, keys: *switches}
  - {path: /etc/claude-code}
  - {path: /Library/Application Support/ClaudeCode}

install:
  programs: [claude]
  paths:
    home: $CLAUDE_CONFIG_DIR|~/.claude
    state: $CLAUDE_CONFIG_DIR/.claude.json|~/.claude.json
  hooks:
    user: $home/settings.json
    project: $project/.claude/settings.json
    accepts: [bom]
    entry: {type: command, command: $command, timeout: 30}
    fail_closed: {onFailure: block}
    # PermissionRequest only ever follows a PreToolUse that has judged the same call.
    events:
      SessionStart: {}
      SubagentStart: {}
      UserPromptSubmit: {}
      PreToolUse: {matcher: "*"}
      PostToolUse: {matcher: "*"}
      PostToolUseFailure: {matcher: "*"}
      Stop: {}
  skills: {user: $home/skills, project: $project/.claude/skills}
  mcp:
    - user: $state
      project: $project/.mcp.json
      key: [mcpServers, guard]
      value: {type: stdio, command: $guard, args: [mcp]}
  switches:
    - files: &settings
        - $home/settings.json
        - $project/.claude/settings.json
        - $project/.claude/settings.local.json
      key: [disableAllHooks]
      values: [true]
    - {files: *settings, key: [env, CLAUDE_CODE_SIMPLE], values: ["1", "true", 1, true]}
    - {files: *settings, key: [env, CLAUDE_CODE_SAFE_MODE], values: ["1", "true", 1, true]}
  variables: [CLAUDE_CODE_SIMPLE, CLAUDE_CODE_SAFE_MODE]
  gaps:
    - No hook runs under --bare or --safe-mode, or until you have trusted the folder.
  managed:
    folder: {linux: $system/claude-code, darwin: $system/ClaudeCode, win32: "C:/Program Files/ClaudeCode"}
    files: [managed-settings.json, managed-settings.d/*.json]
    stops_all: [{key: [disableAllHooks], value: true}]
    stops_others: [{key: [allowManagedHooksOnly], value: true}]
  project_gaps:
    - A project's hooks load only when Claude Code is started at the top of the project.
