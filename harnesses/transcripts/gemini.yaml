version: 1
home: ~/.gemini
files: tmp/*/chats/**/*.jsonl

signature: [{projectHash: "*"}, {type: gemini}]
known:
  - {type: [user, gemini, info, warning, error]}
  - {projectHash: "*"}
  - {$$set: "*"}
  - {$$rewindTo: "*"}
# No line names the directory.
cwd_file: .project_root
time: timestamp

prompts:
  - {when: {type: user}, text: content}
delegated: {kind: subagent}

calls:
  - when: {type: gemini}
    each: toolCalls
    # A message is written again each time that one of its calls changes.
    repeats: "{id}"
    payload: {tool_name: "{name}", tool_input: "{args}"}
