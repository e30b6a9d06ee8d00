version: 1
about: No new branch off a base that is behind its upstream.
enabled: false
rules:
  - id: workflow.stale-base
    action: deny
    when: {effect: git.branch, behind: {over: 0}}
    message: "{base} is {behind} commits behind its upstream. Run `git pull --ff-only` first, or branch from the upstream."
    match: ["git switch -c fix", "git branch fix main", "git worktree add -b fix ../fix"]
    not_match: ["git switch -c fix origin/main", "git pull --ff-only && git switch -c fix", "git branch --list 'fix*'"]
