# Where each agent keeps the notes that it writes for itself. `note_sources` names these.
#   home      The agent's own folder, and `variable` the one that moves it.
#   folders   From `home`. In a path, {project} is the project's root and {repository} that of its
#             main worktree, each with a dash for all but letters and digits. `*` is the folder
#             whose `marker` file holds the project's root.
claude:
  home: ~/.claude
  variable: CLAUDE_CONFIG_DIR
  folders: ["projects/{repository}/memory"]
codex:
  home: ~/.codex
  variable: CODEX_HOME
  folders: [memories, memories_v2]
gemini:
  home: ~/.gemini
  folders: [tmp/*/memory]
  marker: .project_root
hermes:
  home: ~/.hermes
  variable: HERMES_HOME
  folders: [memories]
qwen:
  home: ~/.qwen
  variable: QWEN_HOME
  folders: ["projects/{project}/memory", memories]
