# Hermes runs no shell hook in its TUI, so shims/hermes sends the same payloads from a plugin.
version: 1
name: hermes
title: Hermes
tested: 0.19.0
fixtures: hermes

fields:
  event: hook_event_name
  session: [root, session_id]
  subagent: subagent
  cwd: cwd
  prompt: extra.user_message
  tool: tool_name
  input: tool_input
  id: extra.tool_call_id
  output: extra.result
  response: [response, extra.result]
  last_message: [extra.final_response, extra.assistant_response]

events:
  # It cannot add context, so a session is primed at its first turn.
  on_session_start: {kind: session_start, when: {extra.platform: ["!subagent", null]}}
  pre_llm_call:
    - {kind: subagent_start, when: {extra.platform: subagent}, can: [context]}
    - kind: turn_start
      can: [context]
      # After a long turn, Hermes sends itself this prompt in the same session.
      human: {extra.user_message: "!Review the conversation above and *"}
  # Its approval prompt is skipped under --yolo, which no event shows.
  pre_tool_call: {kind: before_tool, can: [deny]}
  transform_tool_result:
    kind: after_tool
    can: [context, replace_output]
    # The shim of an older guard would drop the replacement.
    cannot_replace: {shim: null}
    succeeded:
      - {extra.status: ok, tool_name: "!terminal"}
      - {extra.result: '*"exit_code": 0,*', $background: [false, null]}
    failed: {$background: [false, null]}
  # It comes only in a turn that used Hermes's own file tools. The shim sends one of these two.
  pre_verify: {kind: turn_end, can: [send_back]}
  post_llm_call: turn_end

replies:
  deny: {deny: $reason}
  context: {context: $context}
  notice: {notice: $notice}
  send_back: {send_back: $reason}
  replace_output: {response: $response}
context_limit: 9900

tools:
  terminal: {shell: $command, cwd: $workdir}
  execute_code: {code: $code, language: python}
  read_file: {effect: read, path: $path}
  search_files:
    - {role: discovery, when: {$target: files}}
    - effect: read
      path: $path|.
      recursive: true
      pattern: $pattern
      glob: $file_glob
      hidden: {$output_mode: [count, files_only]}
      context: {$context: "!0"}
  write_file: {effect: write, path: $path, content: $content}
  patch:
    - {patch: $patch, when: {$mode: patch}}
    - {effect: write, path: $path, edits: {old: $old_string, new: $new_string, all: $replace_all}}
  tool_search: {role: discovery}
  tool_describe: {role: discovery}
  clarify: {role: question}
mcp: {name: mcp__*__*}

protect:
  - {path: ~/.hermes/plugins/guard}
  - {path: ~/.hermes/config.yaml, keys: [plugins]}

install:
  programs: [hermes]
  paths: {home: $HERMES_HOME|~/.hermes}
  # There is no project install: Hermes loads a project's plugins only on request.
  plugin:
    - {user: $home/plugins/guard/__init__.py, sources: [shims/hermes/plugin.py]}
    - {user: $home/plugins/guard/plugin.yaml, sources: [shims/hermes/plugin.yaml]}
  skills: {user: $home/skills}
  settings:
    - {user: $home/config.yaml, key: [plugins, enabled], item: guard}
  mcp:
    - {user: $home/config.yaml, key: [mcp_servers, guard], value: {command: $guard, args: [mcp]}}
  switches:
    - {files: [$home/config.yaml], key: [plugins, disabled], values: [guard]}
  variables: [HERMES_SAFE_MODE]
  gaps:
    - No plugin runs under --safe-mode. Each Hermes profile needs an install of its own, with HERMES_HOME set.
