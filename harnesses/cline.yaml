# A command hook can refuse a call only by ending the run, so shims/cline.js is a plugin.
version: 1
name: cline
title: Cline
tested: 3.0.76
fixtures: cline

fields:
  session: session
  subagent: subagent
  cwd: cwd
  prompt: prompt
  tool: toolCall.toolName
  input: input
  id: toolCall.toolCallId
  output: [result.output.*.result, result.output]
  response: result.output
  last_message: text

events:
  # The shim's own event. Its context is kept in the system prompt.
  start: {kind: session_start, can: [context]}
  beforeRun:
    - {kind: subagent_start, when: {subagent: "*"}, can: [context]}
    - {kind: turn_start, can: [context]}
  beforeTool: {kind: before_tool, can: [deny, context]}
  afterTool:
    kind: after_tool
    can: [context, replace_output]
    succeeded: {failed: false}
    failed: true
  # In yolo mode a run ends with a call of this tool, which can be refused.
  submit_and_exit: {kind: turn_end, can: [send_back]}
  afterRun: turn_end

replies:
  deny: {deny: $reason}
  context: {context: $context}
  send_back: {send_back: $reason}
  replace_output: {response: $response}
context_limit: 30000

tools:
  run_commands: {shell: $commands.*}
  read_files: {effect: read, path: $paths}
  search_codebase: {effect: read, path: ., recursive: true, pattern: $pattern, context: true}
  editor:
    - {when: [{$old_text: "*"}], effect: write, path: $path, edits: {old: $old_text, new: $new_text}}
    - {when: [{$insert_line: "*"}], effect: write, path: $path, edits: {new: $new_text}}
    - {effect: write, path: $path, content: $new_text}
  apply_patch: {patch: $input|$}
  skills: {role: discovery}
  ask_question: {role: question}
mcp: {name: "*__*"}

protect:
  - {path: ~/.cline/plugins/guard.js}
  - {path: "**/.cline/plugins/guard.js"}
  - {path: ~/.cline/data/settings/global-settings.json, keys: [disabledPlugins]}

install:
  programs: [cline]
  paths:
    home: $CLINE_DIR|~/.cline
    data: $CLINE_DATA_DIR|$home/data
  plugin:
    - user: &user $home/plugins/guard.js
      project: &project $project/.cline/plugins/guard.js
      sources: [shims/bridge.js, shims/cline.js]
  skills: {user: $home/skills, project: $project/.cline/skills}
  mcp:
    - user: $data/settings/cline_mcp_settings.json
      key: [mcpServers, guard]
      value: {command: $guard, args: [mcp], timeout: 60}
  switches:
    - {files: [$data/settings/global-settings.json], key: [disabledPlugins], values: [*user, *project]}
  gaps:
    - Only Cline's command line has been tested, and not its editor extensions.
    - >-
      If a busy machine takes 8 seconds to load the plugin, Cline warns and works on without it. Set
      CLINE_PLUGIN_IMPORT_TIMEOUT_MS to wait longer.
  project_gaps:
    - Cline takes no MCP server from a project, so --mcp works only without --project.
