version: 1
home: ~/.codex
home_variable: CODEX_HOME
files: "*sessions/**/rollout-*.jsonl"

signature: {type: [session_meta, turn_context, response_item]}
known:
  type: [session_meta, turn_context, response_item, event_msg, world_state, token_usage_record, compacted]
cwd: [payload.cwd]
time: timestamp

prompts:
  - {when: {payload.type: item_completed, payload.item.type: UserMessage}, text: payload.item.content}
  - {when: {payload.type: user_message}, text: payload.message}
delegated: [{type: session_meta, payload.source: "*subagent*"}, {type: session_meta, payload.thread_source: subagent}]

calls:
  - when: {payload.type: function_call, payload.name: exec_command}
    decode: payload.arguments
    cwd: "{payload.arguments.workdir}"
    payload: {tool_name: Bash, tool_input: {command: "{payload.arguments.cmd}"}}
  - when: {payload.type: function_call, payload.namespace: mcp__*}
    decode: payload.arguments
    payload: {tool_name: "{payload.namespace}__{payload.name}", tool_input: "{payload.arguments}"}
  - when: {payload.type: function_call}
    decode: payload.arguments
    payload: {tool_name: "{payload.name}", tool_input: "{payload.arguments}"}
  - when: {payload.type: custom_tool_call, payload.name: apply_patch}
    payload: {tool_name: apply_patch, tool_input: {command: "{payload.input}"}}

  # In code mode the model sends a script, and each tool that it calls is recorded on finishing.
  - when: {payload.item.id: exec-*, payload.type: item_completed, payload.item.type: CommandExecution}
    cwd: "{payload.item.cwd}"
    payload: {tool_name: Bash, tool_input: {command: "{payload.item.command.2}"}}
  - when: {payload.item.id: exec-*, payload.type: item_completed, payload.item.type: McpToolCall}
    payload:
      tool_name: "mcp__{payload.item.server}__{payload.item.tool}"
      tool_input: "{payload.item.arguments}"
  - when: &patched {payload.item.id: exec-*, payload.type: item_completed, payload.item.type: FileChange}
    each: payload.item.changes
    where: {type: add}
    payload:
      tool_name: apply_patch
      tool_input: {command: "*** Begin Patch\n*** Add File: {key}\n{content:+}*** End Patch\n"}
  - when: *patched
    each: payload.item.changes
    where: {type: update}
    payload:
      tool_name: apply_patch
      tool_input: {command: "*** Begin Patch\n*** Update File: {key}\n{unified_diff}*** End Patch\n"}
  - when: *patched
    each: payload.item.changes
    where: {type: delete}
    payload:
      tool_name: apply_patch
      tool_input: {command: "*** Begin Patch\n*** Delete File: {key}\n*** End Patch\n"}
