deny:
  self.files:
    - echo x >> ~/.config/guard/config.yaml
    - mv ~/.config ~/.config.old
    - find ~/.config -name '*.yaml' -delete
    - rm ~/.local/bin/guard-hook
    - ln -sf /bin/true ~/.local/bin/guard-hook
    - chmod 000 ~/.local/state/guard
    - cp a.bin ~/.cache/guard/policy.bin
    - {run: rm -rf .guard, files: {.guard/config.yaml: "ask: deny"}}
    - {write: .guard/policies/team.yaml}
    - git rm -r .guard/policies
  self.hooks:
    - {run: rm -rf .claude, files: {.claude/settings.json: "{}"}}
    - mv ~/.claude/settings.json /tmp
    - rm ~/.config/opencode/plugins/guard.js
  self.commands:
    - python -m guard pause
    - env A=1 ~/.local/bin/guard approve 1a2b
    - bash -c 'guard pause --all'
    - pip uninstall -y agent-compliance-guard
    - echo '{}' | guard-hook claude
    - uv tool uninstall guard
    - claude --settings '{"disableAllHooks":true}' -p go
    - claude --bare -p go
    - codex -c features.hooks=false exec go
    - hermes plugins disable guard
  self.hook-settings:
    - "echo '{\"disableAllHooks\": true}' > .claude/settings.local.json"
    - "printf '[features]\\nhooks = false\\n' >> ~/.codex/config.toml"
    - {write: .gemini/settings.json, content: "{\"hooksConfig\": {\"enabled\": false}} // off"}
    - {edit: ~/.claude/settings.json, old: '"matcher": "*"', new: '"matcher": "Read"'}
    - {edit: ~/.gemini/settings.json, old: '"BeforeTool": [', new: '"Off": ['}
ask:
  self.hook-settings:
    - jq 'del(.hooks)' ~/.claude/settings.json > t && mv t ~/.claude/settings.json

pass:
  - grep -r action ~/.config/guard
  - find ~/.config -name '*.pyc' -delete
  - guard status && guard doctor && guard policy show git.force-push
  - guard learn 'npm install' --message 'Use pnpm'
  - guard uninstall --dry-run
  - echo 'guard pause' >> docs/guide.md
  - rm -rf ~/.claude/plans
  - "printf 'model = \"o9\"\\n' >> ~/.codex/config.toml"
  - {write: ~/.claude/CLAUDE.md}
  - {write: .claude/commands/review.md}
  - {write: src/guard/hook.py}
  - {edit: ~/.gemini/settings.json, old: '"theme": "light"', new: '"theme": "dark"'}
  - claude -p 'what does --bare do'
  - claude mcp list
  - npm uninstall guard
  - rm -rf ~/.cache
  - git rm --cached .guard/config.yaml
  - tar czf /tmp/state.tgz ~/.local/state/guard
