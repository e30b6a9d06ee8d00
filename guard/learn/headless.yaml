# How `guard learn --with` runs each agent: in an empty folder, with the prompt on standard input, with no tools,
# a small model where one can be named, and nothing saved.
#
#   files     are written to a temporary folder, and named in the command
#   servers   lists the agent's MCP servers as JSON, and `without` turns one of them off
#   leaves    is what the agent saves in the home folder all the same, which is removed afterwards
claude:
  command: [claude, -p, --model, haiku, --tools, "", --strict-mcp-config, --disable-slash-commands, --no-session-persistence]

# The models on offer depend on the account, so it is the effort that is lowered. The sandbox keeps `apply_patch`,
# which cannot be turned off, from writing.
codex:
  command: [codex, exec, --ephemeral, --skip-git-repo-check, --sandbox, read-only, -c, approval_policy=never,
    -c, model_reasoning_effort=low, -c, web_search=disabled, -c, features.shell_tool=false, -c, features.unified_exec=false,
    -c, features.multi_agent=false, -c, features.view_image=false, -c, features.image_generation=false, -c, features.apps=false,
    -c, features.plugins=false, -c, features.goals=false, -c, features.sleep_tool=false, -c, features.tool_suggest=false,
    -c, features.browser_use=false, -c, features.computer_use=false]
  servers: [mcp, list, --json]
  without: [-c, "mcp_servers.{name}.enabled=false"]

gemini:
  command: [gemini, --model, flash, --skip-trust, --extensions, none, --allowed-mcp-server-names, none, --policy, no-tools.toml]
  files:
    no-tools.toml: |
      [[rule]]
      toolName = "*"
      decision = "deny"
      priority = 999
  home_variable: GEMINI_CLI_HOME
  leaves: [.gemini/tmp/guard-model-*, .gemini/history/guard-model-*]
