version: 1
about: Deletion, visibility, protection and credentials on GitHub, GitLab and other repository hosts.

rules:
  - id: forge.delete-repository
    action: deny
    when: {effect: forge, action: delete-repository}
    message: This {what|deletes a repository}, with its issues and releases. Leave that to the user.
    match: ["gh repo delete acme/shop --yes", "gh api -X DELETE repos/acme/shop"]
    not_match: ["gh repo view acme/shop", "gh api -X DELETE repos/acme/shop/issues/comments/7"]

  - id: forge.delete
    action: ask
    when: {effect: forge, action: delete}
    message: This {what|deletes something on the host}. Close or rename it instead, or confirm with the user.
    match: ["gh issue delete 7", "gh repo sync --force", "gh api -X DELETE repos/acme/shop/git/refs/heads/main"]
    not_match: ["gh issue close 7", "gh repo sync", "gh cache delete --all"]

  - id: forge.visibility
    action: ask
    when: {effect: forge, action: visibility}
    message: >-
      This {what|changes who can see a repository}. What was public stays copied, and going private
      drops stars and forks. Create things as private, and leave the rest to the user.
    match: ["gh repo edit --visibility public", "gh repo create shop --public", "gh api -X PATCH repos/acme/shop -F private=false"]
    not_match: ["gh repo create shop --private", "gh repo edit --description public"]

  - id: forge.ownership
    action: ask
    when: {effect: forge, action: ownership}
    message: This {what|moves a repository}, which affects everyone who uses it. Confirm with the user.
    match: ["gh repo archive -y", "gh api repos/acme/shop/transfer -f new_owner=other"]
    not_match: ["gh repo list --archived"]

  - id: forge.protection
    action: ask
    when: {effect: forge, action: protection}
    message: >-
      This {what|changes a repository's safeguards}. Meet the checks instead, or tell the user which
      one is in the way.
    match: ["gh pr merge 7 --admin", "gh api -X PUT repos/acme/shop/branches/main/protection --input p.json"]
    not_match: ["gh pr merge 7 --squash --auto", "gh api repos/acme/shop/branches/main/protection"]

  - id: forge.credentials
    action: ask
    when: {effect: forge, action: credentials}
    message: This {what|changes credentials}, and an old secret cannot be read back. Tell the user what you need.
    match: ["gh secret delete DEPLOY_KEY", "gh ssh-key add key.pub", "gh auth refresh -s delete_repo"]
    not_match: ["gh secret list", "gh auth status"]
