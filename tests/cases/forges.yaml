# Repository hosts and their APIs.
deny:
  forge.delete-repository:
    - wget --method=DELETE https://api.bitbucket.org/2.0/repositories/acme/shop
    - gh repo delete --yes
    - gh api -XDELETE /repos/acme/shop
    - 'curl -X DELETE -H "Authorization: Bearer $T" https://api.github.com/repos/acme/shop'
    - curl --request DELETE https://gitlab.example.com/api/v4/projects/12
    - glab repo delete acme/shop -y
    - tea repos delete --name shop
  secrets.send:
    - gh gist create .env
    - gh issue comment 3 --body-file .env
ask:
  forge.delete:
    - gh -R acme/shop issue delete 4 --yes
    - gh variable delete REGION
    - gh run delete 12
    - gh api -X PATCH repos/acme/shop/git/refs/heads/main -f sha=abc -F force=true
    - 'gh api graphql -f query=''mutation { deleteBranchProtectionRule(input: {branchProtectionRuleId: "x"}) { clientMutationId } }'''
    - gh api -X DELETE "repos/$REPO/releases/$ID"
    - http DELETE https://api.github.com/repos/acme/shop/hooks/1
  forge.ownership:
    - gh repo rename shop2 -y
    - gh api -X PATCH repos/acme/shop -F archived=true
  forge.protection:
    - glab api -X DELETE projects/12/protected_branches/main
    - gh api --method=DELETE repos/{owner}/{repo}/branches/main/protection
    - gh repo edit --default-branch dev
    - gh pr merge 4 --squash --admin
    - gh workflow disable ci.yml
    - gh api repos/acme/shop/rulesets/4 -X PUT -f enforcement=disabled
  forge.credentials:
    - gh repo deploy-key add key.pub --allow-write
    - gh secret set API_KEY --body x
    - gh auth logout -h github.com
    - gh api -X PUT repos/acme/shop/collaborators/someone -f permission=admin
    - gh api user/keys -f key=abc
    - glab variable delete TOKEN
  forge.visibility:
    - gh gist create --public README.md
    - gh api -X PATCH repos/acme/shop -f visibility=public
    - 'echo ''{"private": false}'' | gh api -X PATCH repos/acme/shop --input -'
    - curl -X PATCH https://api.github.com/repos/acme/shop -d '{"private":false}'
    - curl -X PUT 'https://gitlab.com/api/v4/projects/1?visibility=public'
  publish.withdraw:
    - gh release list --json tagName -q '.[].tagName' | xargs -n1 gh release delete -y
    - glab release delete v1

pass:
  - gh repo view --json visibility
  - gh repo list acme --visibility public
  - gh repo fork acme/shop --clone
  - gh repo edit --add-topic cli
  - gh repo delete --help
  - gh pr merge 4 --squash --delete-branch
  - gh pr close 4
  - gh pr create --title "Delete repo" --body-file README.md
  - gh issue create -t "gh repo delete fails" -b text
  - gh run rerun 12 --failed
  - gh run cancel 12
  - gh workflow run ci.yml
  - gh variable set REGION --body eu
  - gh label create bug
  - gh gist create README.md
  - gh release download v1 -D /tmp/r
  - gh auth setup-git
  - gh api repos/acme/shop/keys
  - gh api repos/acme/shop/releases --jq '.[0].tag_name'
  - gh api -X GET repos/acme/shop/releases -f per_page=5
  - gh api -X GET user/repos -f visibility=public
  - gh api repos/acme/shop/issues/3/comments -f body='Set private=false and delete it'
  - gh api -X DELETE repos/acme/shop/issues/3/labels/wip
  - gh api -X PATCH repos/acme/shop -f description=Shop
  - gh api graphql -f query='query { viewer { login } }'
  - 'gh api graphql -f query=''mutation { resolveReviewThread(input: {threadId: "x"}) { thread { id } } }'''
  - curl https://api.github.com/repos/acme/shop/branches/main/protection
  - curl -X POST https://api.github.com/repos/acme/shop/issues -d '{"title":"a"}'
  - glab mr merge 4 --remove-source-branch
  - glab variable list
