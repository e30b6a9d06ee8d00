ask:
  git.discard-unsaved:
    - git reset --har
    - git submodule foreach --recursive git clean -fd
    - git -c color.ui=false --no-pager reset --hard @{u}
    - git -C src checkout .
    - git --git-dir=.git --work-tree=. reset --hard
    - git checkout src/app.py
    - git checkout merged -- src
    - git checkout merged src/app.py
    - git checkout -- '*.py'
    - git checkout -- $(git diff --name-only)
    - git checkout $(git diff --name-only)
    - git checkout -fb other
    - cd docs && git restore :/
    - git restore --source=HEAD~2 src/app.py
    - git restore -SW .
    - git switch --discard-changes merged
    - git read-tree --reset -u HEAD
    - git clean -f
    - git clean -fX
    - git stash && git clean -fd
    - git stash; git reset --hard
    - git stash -u && git clean -fdx
    - git -c alias.wipe='reset --hard' wipe
    - git rebase -x 'git clean -fd' main
    - git diff | git apply -R
    - git diff HEAD -- src | patch -R -p1
    - git archive HEAD | tar -x
    - git add -A && git commit -m wip && git reset --hard origin/main
    - git stash && git add notes.txt; git reset --hard
  git.drop-unsaved:
    - git stash drop stash@{0}
    - git branch --delete --force unpushed
    - git branch -f unpushed main
    - git branch -M merged unpushed
    - git branch | grep -v main | xargs git branch -D
    - git switch -C unpushed
    - git update-ref -d refs/stash
    - git fetch . +main:unpushed
    - git fetch -f origin main:refs/heads/unpushed
  git.force-push:
    - git push -uf origin topic
    - git push --all --force
  git.skip-hooks:
    - git commit -anm fix
    - git merge --no-verify merged
    - export HUSKY=0; git commit -m fix
    - SKIP=ruff git commit -m fix
    - git config core.hooksPath /dev/null
    - git config --unset core.hooksPath
    - pre-commit uninstall
    - chmod -x .git/hooks/pre-commit
  git.destroy-recovery:
    - git reflog delete HEAD@{1}
    - git filter-branch --tree-filter 'rm a' HEAD
    - git lfs migrate import --everything
  files.delete-unsaved:
    - git -c alias.wipe='!rm -rf src' wipe
  files.overwrite-unsaved:
    - git mv -f README.md src/app.py
deny:
  git.force-push-default:
    - git push origin --delete main
    - git push origin HEAD:refs/heads/master --force-with-lease

pass:
  - git fetch origin main:unpushed +main:refs/remotes/origin/main
  - git -c gc.reflogExpire=never gc
  - git submodule foreach git pull
  - git clone git@example.com:lib.git && cd lib && git reset --hard
  - git diff -- docs | git apply -R
  - git diff > wip.patch && git apply -R wip.patch
  - git archive HEAD | tar -x -C dist
  - git reset
  - git reset --keep HEAD~1
  - git reset --hard -h
  - git checkout -b topic
  - git checkout -
  - git checkout "$BRANCH"
  - git checkout -- docs README.md
  - git checkout -- '*.md'
  - git checkout -- . ':!src'
  - git checkout --theirs src/app.py
  - git switch merged
  - git clean -fd docs
  - git clean -fd -e notes.txt
  - git clean -fdX build
  - git rm src/app.py
  - git rm -rf --cached .
  - git stash -u && git clean -fd
  - git add -A && git commit -m wip && git reset --hard
  - git stash && git pull && git stash pop
  - git branch -D missing
  - git branch --merged main | grep -v main | xargs git branch -D
  - git branch -m main trunk
  - git tag -d v1
  - git push -u origin HEAD
  - git push --tags
  - git switch -c topic && git push --force-with-lease
  - git commit -m "--no-verify is banned"
  - git commit --amend --no-edit
  - git log -n 3 -c
  - git config user.name Dev
  - git worktree remove ../other
  - git help reset
  - git clone https://example.com/a.git && cd a && git reset --hard v1 && git clean -fdx
  - cd /tmp && git clone https://example.com/a.git b && git -C b commit --no-verify -m x
  - git fetch origin main:main
  - git fetch origin +refs/heads/*:refs/remotes/origin/*
  - git ls-files -d | xargs git checkout --
  - git clean -fdX -e '!.env'
  - git merge --abort
