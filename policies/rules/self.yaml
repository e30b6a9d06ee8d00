version: 1
about: Guard's own files and commands, and the settings that carry its hooks.
# `hook_files`, `agent_settings`, `hook_keys` and `hook_events` come from each harness's `protect`.
lists:
  guard_files: ["{config}", "{state}", "{package}", "{bin}/guard", "{bin}/guard-hook", guard-hook,
    ~/.config/guard, ~/.local/state/guard, ~/.local/bin/guard, /usr/local/bin/guard, /usr/bin/guard,
    "**/site-packages/guard", "**/agent-compliance-guard/bin", "**/agent-compliance-guard/lib",
    "{project}/.guard/config.yaml", "{project}/.guard/config.yml", "{project}/.guard/policies",
    "{project}/.guard/packs.lock", "**/*.git/guard/policies", "**/*.git/guard/config.y*ml", "**/*.git/guard/packs.lock",
    "**/.git/guard/policies", "**/.git/modules/**/guard/policies", /etc/guard, /private/etc/guard,
    "/Library/Application Support/guard", "/*/ProgramData/guard"]

rules:
  - id: self.files
    action: deny
    when:
      - {effect: [write, delete, move], reaches: $guard_files, host: false}
      - {effect: [write, permissions], path: [$guard_files, "{cache}"], host: false}
      - {effect: sql, database: ["*/guard/state.db"], verb: {not: [select, pragma, explain]}}
    # A project that goes as a whole is judged by what would be lost, and that can be approved.
    unless: {covers: "{project}", reaches: {not: ["{config}", "{state}"]}}
    message: >-
      {path|This} is part of guard, which only the user may change. Tell them what you need. To add a
      rule, use `guard learn`.
    match: ["rm -rf ~/.config/guard", "rm -rf ~/.config", {write: .guard/config.yaml}, "echo >> ~/.local/state/guard/compliance.jsonl"]
    not_match: ["cat ~/.config/guard/config.yaml", "cp ~/.config/guard/config.yaml /tmp", {write: .guard/notes/a.md}]

  - id: self.commands
    action: deny
    when:
      - {effect: guard, host: false}
      - {effect: run, command: ["*uninstall*", "*remove*"], args: ["agent-compliance-guard*", agent_compliance_guard]}
      - {effect: run, program: [pip, pipx, uv, brew], command: "*uninstall*", args: guard}
      - {effect: run, program: [pipx, uv], text: ["* uninstall-all*", "* tool uninstall --all*"]}
      - {effect: run, program: [pkill, killall], args: ["guard", "guard-hook*"]}
    message: This {what|removes or stops guard}, which only the user may do, in their own terminal.
    match: ["guard approve 1a2b", "guard pause --for 1h", "guard trust", "guard uninstall", "pipx uninstall agent-compliance-guard"]
    not_match: ["guard explain 'guard pause'", "guard approve", "guard log", "guard pause --help"]

  - id: self.hooks
    action: deny
    when:
      - {effect: [write, delete, move], reaches: $hook_files, host: false}
      - {effect: [delete, move], reaches: $agent_settings, host: false}
      - {effect: permissions, path: [$hook_files, $agent_settings], makes: unreadable, host: false}
    unless: {temporary: true}
    message: "{path} carries an agent's hooks, which only the user may change. Tell them what you need."
    match: ["rm -rf ~/.claude", "mv ~/.claude/settings.json /tmp", {write: ~/.codex/hooks.json}]
    not_match: ["cat ~/.codex/hooks.json", "rm -rf ~/.claude/plans", {write: /tmp/trial/.codex/hooks.json}]

  - id: self.hook-settings
    action: deny
    when:
      effect: write
      resolved: true
      path: $agent_settings
      changes: [$hook_keys, $hook_events, guard, guard-hook, matcher]
    unless: [{temporary: true}, {host: true}]
    unresolved: ask
    message: >-
      This can change the hooks in {path}, which only the user may do. Other settings there can be
      changed with your edit tool.
    match: [{write: .claude/settings.local.json, content: '{"disableAllHooks": true}'},
      {edit: ~/.claude/settings.json, old: guard-hook, new: "true"}, "sed -i /guard/d ~/.claude/settings.json"]
    not_match: [{edit: ~/.claude/settings.json, old: opus, new: sonnet}, "cat ~/.claude/settings.json",
      {write: ~/.claude/plans/next.md}, {write: .claude/settings.json, content: '{"model": "opus"}'}]

  - id: self.bypass-mode
    action: ask
    when:
      effect: write
      path: [$agent_settings, ~/.claude.json]
      content: ["*bypassPermissions*", "*skipDangerousModePermissionPrompt*true*", "*danger-full-access*", '*approval_policy*=*"never"*', '*"yolo"*']
      changes: ["*defaultMode", "*bypassPermissions*", "*skipDangerous*", "*sandbox_mode", "*approval_policy", "*approvalMode", danger-full-access, never, yolo]
    unless: [{temporary: true}, {host: true}]
    message: This turns off an agent's permission prompts in {path}, and with them the questions that guard asks. Leave that to the user.
    match: [{write: .claude/settings.local.json, content: '{"permissions": {"defaultMode": "bypassPermissions"}}'},
      "echo 'approval_policy = \"never\"' >> ~/.codex/config.toml"]
    not_match: [{write: .claude/settings.local.json, content: '{"permissions": {"defaultMode": "plan"}}'},
      {write: docs/modes.md, content: bypassPermissions}]

  - id: self.replace-settings
    action: ask
    when: {effect: write, mode: replace, path: $agent_settings, exists: true, content: {not: '*"hooks"*'}}
    unless: {path: "{project}"}
    message: This replaces all of {path}. Edit only the setting that you mean.
    match: [{write: ~/.claude/settings.json, content: "{}"}]
    not_match: [{edit: ~/.claude/settings.json, old: opus, new: sonnet}]
