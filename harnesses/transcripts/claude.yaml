version: 1
home: ~/.claude
home_variable: CLAUDE_CONFIG_DIR
files: projects/**/*.jsonl

signature: {type: [user, assistant], message.content: "*"}
known:
  type:
    - user
    - assistant
    - system
    - attachment
    - summary
    - progress
    - queue-operation
    - last-prompt
    - tools-used
    - call-started
    - cost-state
    - file-history-*
    - api-request*
    - atis-latch
cwd: [cwd]
time: timestamp

prompts:
  - when: {type: user, isMeta: ["", "false"], isCompactSummary: ["", "false"], isSidechain: ["", "false"]}
    text: message.content

calls:
  - when: {type: assistant}
    each: message.content
    where: {type: tool_use}
    payload: {tool_name: "{name}", tool_input: "{input}"}
