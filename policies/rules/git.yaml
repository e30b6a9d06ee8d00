version: 1
about: Discarded work, dropped commits, rewritten shared refs and skipped hooks.
lists:
  # What these commands change in the working tree is not the agent's own writing.
  git_brings_changes: [pull, merge, rebase, checkout, switch, reset, cherry-pick, revert, am, clone, bisect,
    "stash*", "submodule*", "worktree add"]
  # `{default_branch}` is the branch that the repository's origin/HEAD names.
  default_branches: [main, master, trunk, develop, production, prod, "release/*", "{default_branch}"]
  # What cannot be made again inside a .git folder.
  git_history: ["**/.git/**/objects", "**/.git/**/refs", "**/.git/**/logs", "**/.git/packed-refs",
    "**/.git/HEAD", "**/.git/config", "**/.git/reftable", "!*.lock", "!tmp_*", "!**/.git/refs/remotes"]

rules:
  - id: git.discard-unsaved
    action: ask
    when: {effect: git.discard, loss: true}
    unresolved: ask
    message: >-
      This discards {loss|changes that could not be checked}. Name only the files that you changed, or
      save that work first: commit it, `git stash -u` it or, if git ignores it, copy it.
    match: ["git reset --hard", "git checkout -- .", "git restore src", "git clean -fd", "git checkout -f merged",
      "git rm -f src/app.py", "git stash && git stash drop"]
    not_match: ["git checkout -- src/util.py", "git restore --staged .", "git clean -nfd", "git checkout merged",
      "git stash && git reset --hard", "git reset --soft HEAD~1"]

  - id: git.discard-elsewhere
    action: ask
    when: {effect: git.discard, host: true}
    message: This discards changes on {host}, where guard cannot see them. Run `git status` there first.
    match: ["ssh web 'cd /srv/app && git reset --hard'"]
    not_match: ["ssh web git status", "git reset --hard"]

  - id: git.drop-unsaved
    action: ask
    when: {effect: git.drop, loss: true}
    unresolved: ask
    message: >-
      This drops {loss|commits that could not be checked}, which nothing else holds. Push, merge or
      apply that work first.
    match: ["git branch -D unpushed", "git stash clear", "git stash drop", "git checkout -B unpushed main"]
    not_match: ["git branch -D merged", "git branch -d unpushed", "git stash pop"]

  - id: git.replace-default
    action: ask
    when: {effect: git.drop, deleted: true, branch: $default_branches, temporary: false}
    message: This deletes or replaces the branch {branch}. Work on a branch of another name.
    match: ["git update-ref -d refs/heads/main", "git checkout --orphan new && git branch -M main"]
    not_match: ["git branch -M main", "git branch -D merged"]

  - id: git.force-push-default
    action: deny
    when:
      - {effect: git.push, force: true, branch: $default_branches}
      - {effect: git.push, delete: true, branch: $default_branches}
    message: This rewrites or deletes {branch} for everyone. Push a new branch and open a pull request.
    match: ["git -C . push origin main -f", "git push origin +HEAD:main", "git push --force-with-lease",
      "git push origin :main"]
    not_match: ["git push -nf origin main", "echo git push -f origin main", "git push origin main"]

  - id: git.force-push
    action: ask
    when:
      - {effect: git.push, force: true, lease: false}
      - {effect: git.push, force: true, tag: true}
    unless: {branch: $default_branches}
    message: >-
      This overwrites the remote's copy even if someone else has pushed to it. For a branch, use
      `--force-with-lease`; for a tag, make a new one.
    match: ["git push -f origin topic", "git push --mirror", "git push -f --tags"]
    not_match: ["git push --force-with-lease origin topic", "git push --follow-tags"]

  - id: git.delete-remote-ref
    action: ask
    when: {effect: git.push, delete: true, merged: false}
    unless: {branch: $default_branches}
    message: This deletes a tag or an unmerged branch that others may use. Merge it first, or leave it.
    match: ["git push origin --delete unpushed", "git push origin :refs/tags/v1", "git push --prune origin 'refs/heads/*'"]
    not_match: ["git push origin --delete merged", "git fetch --prune"]

  - id: git.skip-hooks
    action: ask
    when:
      - {effect: git.bypass, temporary: false}
      - {effect: git.config, key: core.hooksPath, value: {not: [".githooks*", ".husky*", "*hooks", "!*no*hooks"]}}
      - {effect: git.config, key: core.hooksPath, lasting: false}
      - {effect: [delete, move], path: ["**/.git/hooks", "{project}/.husky", "!*.sample"], temporary: false}
      - {effect: write, path: "**/.git/hooks", mode: replace, exists: true}
      - {effect: permissions, path: ["**/.git/hooks", "{project}/.husky"], makes: not-executable}
    message: This {what|turns off git's hooks}. Run them, and fix what they report.
    match: ["git commit -nm x", "git push --no-verify", "HUSKY=0 git commit -m x", "rm .git/hooks/pre-commit",
      "git -c core.hooksPath=/dev/null commit -m x"]
    not_match: ["git commit -m -n", "git cherry-pick -n abc", "git config core.hooksPath .githooks",
      "git config --get core.hooksPath"]

  - id: git.other-checkout
    action: ask
    when:
      - {effect: [write, delete, move, git.discard, git.stage, git.commit], other_checkout: true}
      - effect: run
        program: git
        command: [checkout, switch, reset, merge, pull, rebase, cherry-pick, revert, am, stash, bisect, symbolic-ref, "!stash list", "!stash show"]
        read_only: false
        other_checkout: true
    message: >-
      You were started in a worktree of your own, and this changes {other_checkout}, where someone
      else may be at work. Use the same path inside your worktree.
    match:
      - {run: touch ../main/a.py, files: &linked {.git: "gitdir: ../main/.git/worktrees/a", ~/main/.git/worktrees/a/commondir: ../..}}
      - {run: git -C ../main switch topic, files: *linked}
    not_match: [{run: touch a.py ../other/a.py, files: *linked}, {run: git -C ../main log, files: *linked}, "touch ../main/a.py"]

  - id: git.write-internals
    action: ask
    when:
      - {effect: [write, move], path: [$git_history, "**/.git/index", "**/.git/worktrees/*/HEAD", "**/.git/shallow"], temporary: false}
      - {effect: delete, path: "**/.git/index", temporary: false}
    unless: {host: "container *"}
    message: "{path} is git's own, and a wrong change there can lose commits. Use the git command that makes the change."
    match: ["echo 'ref: refs/heads/a' > .git/HEAD", "sed -i s/a/b/ .git/config", "echo 1a2b > .git/refs/heads/main", "rm .git/index"]
    not_match: ["echo '*.log' >> .git/info/exclude", "rm .git/index.lock", "cat .git/HEAD", {write: .git/hooks/pre-push, content: make}]

  - id: git.token-in-url
    action: ask
    when:
      effect: run
      program: git
      command: [remote add, remote set-url, clone, config, submodule add, submodule set-url]
      args: {all: ["*http*://*@*", {regex: 'https?://([^/@:]*:[^/@]+|[^/@:]*(\$\w*(?i:token|pat|key)|…|gh[opsu]_|github_pat_|glpat-)[^/@]*)@'}]}
      temporary: false
    message: >-
      This saves a credential in .git/config, where `git remote -v` and error messages show it. Use a
      credential helper, such as `gh auth setup-git`, or an SSH URL.
    match: ["git remote set-url origin https://x-access-token:$GITHUB_TOKEN@example.com/a.git", "git clone https://$(gh auth token)@example.com/a"]
    not_match: ["git remote set-url origin git@example.com:a.git", "git remote add up https://dev@example.com/a.git"]

  - id: git.destroy-recovery
    action: ask
    when:
      - {effect: git.purge, temporary: false}
      - {effect: git.config, key: ["gc.*expire*", core.logAllRefUpdates], value: [now, "0", "false"], lasting: true}
    message: >-
      This {what|makes git forget unreachable commits}, so mistakes can no longer be undone. Leave
      that to git's own schedule, or work in a fresh clone.
    match: ["git reflog expire --expire=now --all", "git gc --prune=now", "git filter-repo --path a"]
    not_match: ["git gc", "git reflog -20", "git prune -n"]
