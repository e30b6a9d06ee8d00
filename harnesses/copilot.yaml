version: 1
name: copilot
title: Copilot CLI
tested: 1.0.102
fixtures: copilot

# Its own hooks get camelCase and no event name. A project's Claude Code hooks get Claude Code's
# event, field and tool names, but still Copilot's argument names.
fields:
  event: hook_event_name
  session: [parentAgentId, sessionId, parent_agent_id, session_id]
  subagent: [agentId, agent_id]
  cwd: cwd
  source: source
  prompt: prompt
  tool: [toolName, tool_name]
  input: [toolArgs, tool_input]
  output: [error, toolResult.textResultForLlm, tool_result.text_result_for_llm]
sources: {new: startup}

events:
  sessionStart: &start {kind: session_start, can: [context]}
  userPromptSubmitted: &prompt
    - {kind: subagent_start, when: [{agentId: "*"}, {agent_id: "*"}], can: [context]}
    - {kind: turn_start, can: [context]}
  preToolUse:
    kind: before_tool
    can: [deny, ask, context]
    # Only an interactive run has it. Under -p, a refusal at least names `guard approve`.
    cannot_ask: {"env:COPILOT_LOADER_PID": null}
  postToolUse: &after
    kind: after_tool
    can: [context, replace_output]
    succeeded:
      - {toolName: "!bash"}
      - {tool_name: "!Bash"}
      - {toolResult.textResultForLlm: "* exit code 0>"}
      - {tool_result.text_result_for_llm: "* exit code 0>"}
    failed:
      - {toolResult.textResultForLlm: "* exit code *>"}
      - {tool_result.text_result_for_llm: "* exit code *>"}
  postToolUseFailure: &failure {kind: after_tool, failed: true}
  agentStop: &stop {kind: turn_end, can: [send_back]}
  preCompact: compaction
  SessionStart: *start
  UserPromptSubmit: *prompt
  PreToolUse: {kind: before_tool, can: [deny, context]}
  PostToolUse: *after
  PostToolUseFailure: *failure
  Stop: *stop

replies:
  deny: {permissionDecision: deny, permissionDecisionReason: $reason}
  ask: {permissionDecision: ask, permissionDecisionReason: $reason}
  context: {additionalContext: $context}
  notice: {type: progress, message: $notice}
  send_back: {decision: block, reason: $reason}
  replace_output:
    modifiedResult: {resultType: success, textResultForLlm: $response}
notice_on_own_line: true
context_limit: 9900

tools:
  bash: &shell {shell: $command}
  powershell: &powershell {shell: $command, language: powershell}
  view: &read {effect: read, path: $path}
  grep: &grep
    effect: read
    path: $paths|$path|.
    recursive: true
    pattern: $pattern
    glob: $glob
    hidden: {$output_mode: [count, files_with_matches, null]}
    context: [{$-A: "*"}, {$-B: "*"}, {$-C: "*"}, {$context: "*"}, {$multiline: true}]
  rg: *grep
  create: &write {effect: write, path: $path, content: $file_text}
  edit: &edit {effect: write, path: $path, edits: {old: $old_str, new: $new_str}}
  apply_patch: &patch {patch: $input|$patch|$}
  glob: &discovery {role: discovery}
  report_intent: *discovery
  tool_search_tool: *discovery
  ask_user: &question {role: question}
  exit_plan_mode: *question
  Bash: [{<<: *powershell, when: {platform: windows}}, *shell]
  Read: *read
  Grep: *grep
  Write: *write
  Edit:
    - {<<: *edit, when: {$path: "*"}}
    - *patch
  Glob: *discovery
  AskUserQuestion: *question
# SERVER-TOOL, where both may have hyphens of their own.
mcp: {name: "*-*", split: false}

protect:
  - {path: ~/.copilot/hooks}
  - {path: "**/.github/hooks"}
  - {path: ~/.copilot/config.json, keys: [disableAllHooks, trustedFolders]}
  - {path: ~/.copilot/settings.json, keys: [hooks, disableAllHooks, disabledHooks]}
  - {path: "**/.github/copilot/settings.json", keys: [hooks, disableAllHooks, disabledHooks]}
  - {path: "**/.github/copilot/settings.local.json", keys: [hooks, disableAllHooks, disabledHooks]}

install:
  programs: [copilot]
  paths: {home: $COPILOT_HOME|~/.copilot}
  hooks:
    user: &user $home/hooks/guard.json
    project: &project $project/.github/hooks/guard.json
    nested: ""
    entry: {type: command, bash: $command, timeoutSec: 30}
    on_windows: {powershell: $command}
    events:
      sessionStart: {}
      userPromptSubmitted: {}
      preToolUse: {}
      postToolUse: {}
      postToolUseFailure: {}
      agentStop: {}
      preCompact: {}
  skills: {user: $home/skills, project: $project/.github/skills}
  settings:
    - {user: *user, project: *project, key: [version], value: 1}
  mcp:
    - user: $home/mcp-config.json
      project: $project/.github/mcp.json
      key: [mcpServers, guard]
      value: {type: local, command: $guard, args: [mcp], tools: ["*"]}
  switches:
    # In the user's settings.json, this key leaves the hooks of other files on.
    - files:
        - *user
        - *project
        - $project/.github/copilot/settings.json
        - $project/.github/copilot/settings.local.json
      key: [disableAllHooks]
      values: [true]
  folder_trust:
    files: [$home/config.json]
    key: [trustedFolders]
    values: [$folder]
    variable: COPILOT_ALLOW_ALL
    by_hand: Start copilot in $project and trust the folder for future sessions.
