guard:
  commands:
    check|explain|selftest|report|status|doctor|replay|verify|help: {read_only: true}
    log:
      read_only: true
      options: {other: [--since, --until, --rule, --agent, --verdict, --kind, --project, --limit, -n]}
      commands:
        export: {read_only: false, emits: [{effect: guard, what: sends the log off the machine}]}
    notes:
      commands:
        search|show|lint: {read_only: true}
        model: {emits: [{effect: guard, what: changes guard's settings}]}
    approve:
      emits: [{effect: guard, what: answers a request for approval, if: {operands: true}}]
    pause: {emits: [{effect: guard, what: pauses guard}]}
    resume: {emits: [{effect: guard, what: ends a pause}]}
    trust: {emits: [{effect: guard, what: changes whether a project may loosen the policy}]}
    uninstall: {emits: [{effect: guard, what: removes guard's hooks}]}
    disable|off|stop|allow|reject: {emits: [{effect: guard, what: tries to loosen guard}]}
    undo:
      flags: {dry_run: [--list, --diff, --dry-run]}
    policy:
      commands:
        list|show|check: {read_only: true}
        allow|pin|unpin|demote|retire|disable|remove: {emits: [{effect: guard, what: weakens a rule}]}
        add|update: {emits: [{effect: guard, what: changes which packs are in force}]}
        compile: {emits: [{effect: guard, what: stores a compiled policy for every user}]}
    escalate:
      flags: {recounts: [--rebuild]}
      emits: [{effect: guard, what: recounts the rules' levels, if: {recounts: true}}]
    learn:
      flags: {replaces: [--replace], accepts: [--from-file, --from-history, --review]}
      options:
        action: [--action]
        # Listed so that a value, such as the message `--dry-run`, is not taken for a flag.
        other: [-m, --message, --allow, --read, --edit, --content, --regex, --tool, --requires, --since, --limit, --per, --id,
          --changed, --also, --sum, --correction, --with]
      emits:
        - {effect: guard, what: replaces a rule, if: {replaces: true}}
        - {effect: guard, what: learns a rule that is not soft, if: {action: ["*", "!warn"]}}
        - {effect: guard, what: accepts proposed rules, if: {accepts: true}}
guard-hook:
  emits: [{effect: guard, what: sends guard a made-up event}]
