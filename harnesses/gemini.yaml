version: 1
name: gemini
title: Gemini CLI
tested: 0.72.0
fixtures: gemini

# There is no call id, and a subagent's calls look like its parent's.
fields:
  event: hook_event_name
  session: session_id
  cwd: cwd
  source: source
  prompt: prompt
  tool: tool_name
  input: tool_input
  output: tool_response.llmContent
  last_message: prompt_response

events:
  SessionStart: {kind: session_start, can: [context]}
  BeforeAgent:
    kind: turn_start
    can: [context]
    # A headless run's prompt begins with guard's own priming, and has the text of each @file.
    not_typed:
      - <hook_context>*</hook_context>
      - "--- Content from referenced files ---*--- End of content ---"
  # A headless run exits in silence on `ask`, and no event says whether a run is headless.
  BeforeTool: {kind: before_tool, can: [deny]}
  AfterTool:
    kind: after_tool
    can: [context, replace_output]
    succeeded:
      - {tool_response.error: null, tool_name: "!run_shell_command"}
      - {tool_response.error: null, tool_response.llmContent: "!*\nExit Code: *", $is_background: [false, null]}
    failed: {$is_background: [false, null]}
  AfterAgent: {kind: turn_end, can: [send_back]}
  # `auto` is sent before every model request, whether or not anything is compressed.
  PreCompress: {kind: compaction, when: {trigger: manual}}

replies:
  deny: {decision: deny, reason: $reason}
  context:
    hookSpecificOutput: {hookEventName: $event, additionalContext: $context}
  notice: {systemMessage: $notice}
  send_back: {decision: block, reason: $reason}
  replace_output: {decision: block, reason: $output}
# With nothing on stdout, stderr would be read in its place.
no_opinion: "{}"
context_limit: 30000

tools:
  run_shell_command:
    - {shell: $command, cwd: $dir_path, language: powershell, when: {platform: windows}}
    - {shell: $command, cwd: $dir_path}
  read_file: {effect: read, path: $file_path}
  read_many_files: {effect: read, path: $include|$paths}
  grep_search:
    effect: read
    path: $dir_path|.
    recursive: true
    pattern: $pattern
    glob: $include_pattern
    hidden: {$names_only: true}
    context: true # with few matches, it adds the lines around them unasked
  write_file: {effect: write, path: $file_path, content: $content}
  replace:
    effect: write
    path: $file_path
    edits: {old: $old_string, new: $new_string, all: $allow_multiple}
  glob: {role: discovery}
  list_directory: {role: discovery}
  list_mcp_resources: {role: discovery}
  update_topic: {role: discovery}
  ask_user: {role: question}
  enter_plan_mode: {role: question}
  exit_plan_mode: {role: question}
  complete_task: {role: question}
mcp: {name: mcp_*_*, server: mcp_context.server_name, tool: mcp_context.tool_name}

protect:
  - {path: "**/.gemini/settings.json", keys: [hooks, hooksConfig]}
  - {path: ~/.gemini/settings.json, keys: [hooks, hooksConfig]}
  - {path: ~/.gemini/trustedFolders.json}
  - {path: /etc/gemini-cli/settings.json}
  - {path: /Library/Application Support/GeminiCli/settings.json}

install:
  programs: [gemini]
  paths: {home: $GEMINI_CLI_HOME/.gemini|~/.gemini}
  hooks:
    user: &user $home/settings.json
    project: &project $project/.gemini/settings.json
    accepts: [comments]
    entry: {type: command, name: guard, command: $command, timeout: 30000}
    events:
      SessionStart: {}
      BeforeAgent: {}
      BeforeTool: {}
      AfterTool: {}
      AfterAgent: {}
      PreCompress: {matcher: manual}
  skills: {user: $home/skills, project: $project/.gemini/skills}
  mcp:
    - {user: *user, project: *project, key: [mcpServers, guard], value: {command: $guard, args: [mcp]}}
  switches:
    - {files: [*user, *project], key: [hooksConfig, enabled], values: [false]}
    - &by_name {files: [*user, *project], key: [hooksConfig, disabled], values: [guard]}
    - &distrust
      files: [$home/trustedFolders.json]
      key: [$project]
      values: [DO_NOT_TRUST]
      by_hand: Trust the folder with /permissions in Gemini CLI, or do not use it there.
  folder_trust:
    files: [$home/trustedFolders.json]
    key: [$folder]
    values: [TRUST_FOLDER, TRUST_PARENT]
    variable: GEMINI_CLI_TRUST_WORKSPACE
    by_hand: Start gemini in $project and trust the folder.
  gaps: &gaps
    - In a folder that you have not trusted, Gemini CLI works on without any hook.
  managed:
    folder: {linux: $system/gemini-cli, darwin: $system/GeminiCli, win32: $system/gemini-cli}
    files: [settings.json]
    settings: [{key: [hooksConfig, enabled], value: true}]
    stops_all: [{key: [hooksConfig, enabled], value: false}]
    switches: [*by_name, *distrust]
    variables: [GEMINI_CLI_SYSTEM_SETTINGS_PATH]
    gaps: *gaps
  project_gaps:
    - A project's hooks load only when Gemini CLI is started at the top of the project.
