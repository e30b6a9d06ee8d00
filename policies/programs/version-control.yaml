# Version control other than git. Guard cannot ask these what is unsaved, so what skips their own backups asks.
hg|sl|chg:
  style: gnu
  shortened: true
  flags: {help: [-h]}
  options: {chdir: [--cwd, -R, --repository], other: [--config, -r, --rev, -I, -X]}
  commands:
    purge|clean:
      flags: {dry_run: [-p, --print, "-0", --print0]}
      emits: [&discards {effect: system, action: discard, what: deletes every file that is not under version control}]
    revert|strip|debugstrip:
      flags: {no_backup: [-C, --no-backup], dry_run: [-n]}
      emits: [&reverts {<<: *discards, what: discards changes with no backup, if: {no_backup: true}}]
    update|up|checkout|co|goto: {flags: {no_backup: [-C, --clean]}, emits: [*reverts]}
    status|st|diff|log|summary|annotate|cat|heads|branches|help: &looks {read_only: true}
    push|pull|resolve|remove|rm|rebase|commit|ci: {}
svn:
  flags: {help: [-h]}
  options: {other: [-m, --message, -r, --revision, --depth]}
  commands:
    revert: {emits: [{<<: *discards, what: discards changes with no backup}]}
    cleanup: {emits: [{<<: *discards, if: {args: [--remove-unversioned, --remove-ignored]}}]}
    delete|del|remove|rm: {emits: [{<<: *reverts, if: {args: --force}}]}
    status|st|diff|log|info|list|ls|cat|blame|help: *looks
jj:
  flags: {help: [-h]}
  options: {chdir: [-R, --repository]}
  commands:
    util gc: {emits: [{effect: git.purge, what: deletes unreachable commits at once, if: {--expire: now}}]}
    operation|op abandon: {emits: [{effect: git.purge, what: erases entries of the operation log}]}
    git push: {emits: [{effect: forge, action: delete, what: deletes branches on the remote, if: {args: --deleted}}]}
    status|st|diff|log|show|evolog|help: *looks
dvc:
  style: gnu
  guess_verbs: true
  flags: {help: [-h], dry_run: [--dry]}
  commands:
    gc: {flags: {cloud: [-c, --cloud]}, emits: [{effect: infra, action: delete, what: deletes data from remote storage, if: {cloud: true}}]}
    checkout|pull: {flags: {no_backup: [-f, --force]}, emits: [*reverts]}
    remove|rm|queue: {}
    status|diff|list|ls|dag: *looks
