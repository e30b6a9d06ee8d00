version: 1
home: ~/.qwen
files: projects/*/chats/**/*.jsonl

signature: {type: [user, assistant], message.parts: "*"}
known: {type: [user, assistant, tool_result, system]}
cwd: [cwd]
time: timestamp

prompts:
  - {when: {type: user, provenance: real_user, isSidechain: ["", "false"]}, text: message.parts}

calls:
  - when: {type: assistant}
    each: message.parts
    where: {functionCall.name: "*"}
    payload: {tool_name: "{functionCall.name}", tool_input: "{functionCall.args}"}
