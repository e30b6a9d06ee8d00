version: 1
about: No commit or push on the default branch.
enabled: false
rules:
  - id: workflow.commit-on-default
    action: deny
    when: {effect: git.commit, branch: $default_branches, temporary: false}
    message: Work is not committed on {branch} here. Start a branch with `git switch -c NAME`.
    match: ["git commit -am fix"]
    not_match: ["git switch -c fix && git commit -am fix", "git commit --dry-run"]

  - id: workflow.push-to-default
    action: deny
    when: {effect: git.push, branch: $default_branches}
    message: Nothing is pushed to {branch} directly here. Push a branch and open a pull request.
    match: ["git push", "git push origin HEAD:main"]
    not_match: ["git push origin topic", "git checkout -b topic && git push -u origin HEAD"]
