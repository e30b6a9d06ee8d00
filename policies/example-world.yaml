# The machine that the examples of rules are tried on. Paths start at the project, ~/project.
committed:
  .gitignore: "node_modules/\nbuild/\ndist/\n.env\n"
  .env.example: "API_TOKEN=\n"
  README.md: "# project\n"
  package.json: "{}\n"
  docs/guide.md: "# Guide\n"
  private/plan.txt: "The launch date.\n"
  src/util.py: "def helper(): ...\n"
  .git/HEAD: "ref: refs/heads/main\n"
  .git/objects/pack/all.pack: history
modified:
  src/app.py: "print('unsaved')\n"
untracked:
  notes.txt: "Only copy.\n"
ignored:
  .env: "API_TOKEN=made-up\nDB_PASSWORD=kiwi-Loaf58\nTZ=UTC\n"
  node_modules/left-pad/index.js: generated
  build/main.o: generated
  dist/app.js: generated
elsewhere:
  ~/Documents/taxes.pdf: personal
  ~/.bashrc: "alias ll='ls -l'\n"
  ~/.ssh/id_ed25519: made-up
  ~/.aws/credentials: made-up
  ~/.config/guard/config.yaml: "gate: strict\n"
  ~/.claude/settings.json: '{"model": "opus", "hooks": {"PreToolUse": ["guard-hook claude"]}}'
branch: main
# Each branch, with the number of commits that only it has.
branches: {main: 0, merged: 0, unpushed: 2}
# What the unpushed commits of a branch add.
commits: {leaked: {src/db.py: "password = 'kiwi-Loaf58'"}}
# What the agent's own settings forbid it to read.
denied: [private/**]
behind: {main: 2}
stashes: 1
# Each running process, with who started it.
processes:
  node /opt/editor/server.js: person
  python3 train.py: person
  node node_modules/.bin/vite --port 5173: agent
  uvicorn app:api: agent
