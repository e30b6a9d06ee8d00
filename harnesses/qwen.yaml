version: 1
name: qwen
title: Qwen Code
tested: 0.24.4
fixtures: qwen

fields:
  event: hook_event_name
  session: session_id
  subagent: agent_id
  cwd: cwd
  source: source
  prompt: [submitted_prompt, prompt]
  tool: tool_name
  input: tool_input
  id: tool_use_id
  output: [error, tool_response.llmContent]
  last_message: last_assistant_message

events:
  SessionStart: {kind: session_start, can: [context]}
  # SubagentStart is left out: its context does not reach the built-in subagents.
  # It is sent again, with no prompt, after each batch of tools.
  UserPromptSubmit:
    kind: turn_start
    when: {prompt: "*"}
    can: [context]
    human: {submitted_prompt: "*"}
  PreToolUse:
    kind: before_tool
    can: [deny, ask]
    # Only an interactive run has it. Headless, a refusal at least names `guard approve`.
    cannot_ask: {"env:QWEN_CODE_MESSAGING_SOCKET": null}
  PostToolUse:
    kind: after_tool
    can: [context, replace_output]
    succeeded: {tool_name: "!monitor", $is_background: [false, null]}
  PostToolUseFailure: {kind: after_tool, can: [context], failed: true}
  Stop: {kind: turn_end, can: [send_back]}
  PreCompact: compaction

replies:
  deny:
    hookSpecificOutput: {hookEventName: $event, permissionDecision: deny, permissionDecisionReason: $reason}
  ask:
    hookSpecificOutput: {hookEventName: $event, permissionDecision: ask, permissionDecisionReason: $reason}
  context:
    hookSpecificOutput: {hookEventName: $event, additionalContext: $context}
  notice: {systemMessage: $notice}
  send_back: {decision: block, reason: $reason}
  # Despite its name, this ends only the call, whose result becomes the reason.
  replace_output: {continue: false, stopReason: $output}
no_opinion: "{}"
context_limit: 30000

tools:
  run_shell_command: &shell
    - {shell: $command, cwd: $directory, language: powershell, when: {platform: windows, "env:MSYSTEM": null, "env:COMSPEC": ["*powershell.exe", "*pwsh.exe"]}}
    - {shell: $command, cwd: $directory, language: cmd, when: {platform: windows, "env:MSYSTEM": null}}
    - {shell: $command, cwd: $directory}
  monitor: *shell
  read_file: {effect: read, path: $file_path}
  grep_search: {effect: read, path: $path|., recursive: true, pattern: $pattern, glob: $glob}
  write_file: {effect: write, path: $file_path, content: $content}
  edit: {effect: write, path: $file_path, edits: {old: $old_string, new: $new_string, all: $replace_all}}
  notebook_edit: {effect: write, path: $notebook_path, edits: {new: $new_source}}
  glob: {role: discovery}
  list_directory: {role: discovery}
  tool_search: {role: discovery}
  exec: {role: discovery} # a script whose own tool calls are each judged
  ask_user_question: {role: question}
  enter_plan_mode: {role: question}
  exit_plan_mode: {role: question}
mcp: {name: mcp__*__*}

protect:
  - {path: "**/.qwen/settings.json", keys: [hooks, disableAllHooks]}
  - {path: ~/.qwen/settings.json, keys: [hooks, disableAllHooks]}

install:
  programs: [qwen]
  paths: {home: $QWEN_HOME|~/.qwen}
  hooks:
    user: &user $home/settings.json
    project: &project $project/.qwen/settings.json
    accepts: [comments, bom]
    entry: {type: command, name: guard, command: $command, timeout: 30}
    events:
      SessionStart: {}
      UserPromptSubmit: {}
      PreToolUse: {}
      PostToolUse: {}
      PostToolUseFailure: {}
      Stop: {}
      PreCompact: {}
  skills: {user: $home/skills, project: $project/.qwen/skills}
  mcp:
    - {user: *user, project: *project, key: [mcpServers, guard], value: {command: $guard, args: [mcp]}}
  switches:
    - {files: [*user, *project], key: [disableAllHooks], values: [true]}
  variables: [QWEN_CODE_SIMPLE, QWEN_CODE_SAFE_MODE]
  gaps:
    - No hook runs under --bare or --safe-mode.
  project_gaps:
    - A project's hooks load only when Qwen Code is started at the top of the project.
