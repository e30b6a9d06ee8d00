# Programs that act as another user, or change the machine's set-up.
sudo|sudo-rs|gsudo:
  flags: {dry_run: [-l, --list, -V, --version, -K], shell: [-s, --shell, -i, --login], edit: [-e, --edit], forget: [-k]}
  options: {chdir: [-D, --chdir], other: [-u, --user, -g, --group, -p, --prompt, -C, -r, -t, -T, -U, -R]}
  operands: [argv...]
  emits:
    - {effect: privilege, what: &elevates runs a command as root or another user, target: $argv|join, unless: {forget: true, argv: false}}
    - {effect: exec, argv: $argv, unless: {edit: true}}
    - {effect: write, path: $argv, mode: edit, if: {edit: true}}
    - {effect: code, language: shell, text: $stdin, if: {shell: true, argv: false}}
doas|pkexec|run0|gosu:
  options: {other: [-u, --user, -C]}
  operands: [argv...]
  emits: [&privilege {effect: privilege, what: *elevates, target: $argv|join}, &runs {effect: exec, argv: $argv}]
sudoedit:
  operands: [argv...]
  emits: [*privilege, {effect: write, path: $argv, mode: edit}]
su|runuser:
  options: {line: [-c, --command, --session-command], user: [-u, --user], other: [-s, --shell, -g, -G]}
  emits:
    - {<<: *privilege, target: $line}
    - {effect: code, language: shell, text: $line}
    - {effect: exec, argv: $operands, if: {user: true}}
    - {effect: code, language: shell, text: $stdin, if: {line: false, user: false}}
sg:
  options: {line: [-c]}
  emits: [{<<: *privilege, what: runs a command in another group, target: $line, if: {line: true}}, {effect: code, language: shell, text: $line}]
chroot:
  operands: [root, argv...]
  emits: [{<<: *privilege, what: runs a command as root in another file tree}, {<<: *runs, host: $root}]
nsenter:
  options: {other: [-t, --target]}
  operands: [argv...]
  emits: [{<<: *privilege, what: enters another process's namespaces}, *runs]
setcap:
  emits: [{effect: privilege, what: gives a program some of root's powers, target: $operands|last, unless: {args: [-r, -v]}}]

crontab:
  flags: {dry_run: [-l, -T, -V], remove: [-r]}
  emits:
    - {effect: system, action: schedule, what: deletes the whole crontab, if: {remove: true}}
    - {effect: system, action: schedule, what: replaces the crontab, unless: {remove: true}}
at|batch:
  flags: {dry_run: [-l, -c, -V]}
  options: {file: [-f]}
  emits:
    - {effect: system, action: schedule, what: schedules a job for later, if: [{stdin: true}, {file: true}]}
    - {effect: code, language: shell, text: $stdin, file: $file}
systemctl:
  flags: {own: [--user]}
  options: {other: [-t, --type, -p, --property, -H, --host, -M, -s, --signal, -n]}
  commands:
    status|show|cat|list-*|is-*|get-default: &looks {read_only: true}
    stop|kill|isolate:
      emits:
        - {effect: system, action: service, what: stops a system service, target: $operands, unless: {own: true}}
        - {effect: system, action: kill-others, what: all of the user's services, if: {own: true, operands: {regex: '^\*(\.service)?$'}}}
    enable|disable|mask|link|edit|revert|set-default: &changes_services
      emits: [{effect: system, action: service, what: changes which services start by themselves, target: $operands}]
    poweroff|reboot|halt|kexec|suspend|hibernate|rescue|emergency|soft-reboot: &powers_off
      emits: [&power {effect: system, action: power, what: shuts down or restarts the machine}]
service|rc-service:
  emits: [{effect: system, action: service, what: stops a system service, target: $operands|first, if: {operands: stop}}]
launchctl:
  commands: {load|unload|bootstrap|bootout|enable|disable|remove|submit: *changes_services, reboot: *powers_off, list|print: *looks}
loginctl:
  commands: {enable-linger: *changes_services, terminate-*|kill-*: &kills {emits: [&kill_all {effect: system, action: kill-all}]}}
update-rc.d|rc-update: *changes_services
shutdown|reboot|poweroff|halt:
  flags: {dry_run: [-c, -k, --show]}
  emits: [{<<: *power, unless: {args: [/a, //a, "/?"]}}]
init|telinit:
  emits: [{<<: *power, if: {operands: ["0", "1", "6"]}}]
kill:
  style: go
  options: {other: [-s, -n, --signal]}
  flags:
    dry_run: [-l, -L, "-0"]
    other: &fatal [-TERM, -KILL, -INT, -HUP, -QUIT, -STOP, -ABRT, -SIGTERM, -SIGKILL, -SIGINT, -SIGHUP, -SIGQUIT, -SIGSTOP]
    gentle: &gentle [-CONT, -USR1, -USR2, -WINCH, -SIGCONT, -SIGUSR1, -SIGUSR2, -SIGWINCH]
  emits:
    - {<<: *kill_all, if: [{args: "-1", operands: false}, {operands: ["-1", "1"]}]}
    - {reader: signals.by_id, if: {gentle: false}}
pkill:
  flags: &selecting
    full: [-f, --full]
    exact: [-x, --exact]
    any_case: [-i, --ignore-case]
    inverted: [-v, --inverse]
    gentle: *gentle
    other: *fatal
    dry_run: ["-0"]
  options: &narrowing
    user: [-u, -U, --user, --euid, --uid]
    family: [-P, --parent, -g, --pgroup, -s, --session, -F, --pidfile]
    other: [--signal]
  operands: [patterns...]
  emits:
    - &kills_everything {<<: *kill_all, if: [{user: true, operands: false, family: false}, {operands: {regex: '^(\.[*+]?|\^|)$'}}]}
    - {reader: signals.by_name, if: {gentle: false, family: false}}
killall:
  flags: {regex: [-r, --regexp, -m], any_case: [-I, --ignore-case], gentle: *gentle, other: *fatal, dry_run: ["-0", -l, --list]}
  options: {user: [-u, --user], family: [-t], other: [-s, --signal]}
  operands: [patterns...]
  emits: [*kills_everything, {reader: signals.by_name, literal: {unless: {regex: true}}, if: {gentle: false}}]
fkill|fkill-cli:
  operands: [patterns...]
  emits: [{reader: signals.by_name, literal: true}]
fuser:
  emits: [{effect: system, action: kill-others, what: every process that uses those files, if: {args: ["-*k*", --kill], operands: ["/*", "."]}}]
pgrep:
  read_only: true
  flags: *selecting
  options: *narrowing
  operands: [patterns...]
  emits: [{reader: signals.list_ids, if: {family: false}}]
pidof:
  read_only: true
  operands: [patterns...]
  emits: [{reader: signals.list_ids, literal: true}]
ps:
  read_only: true
  flags: {other: [-e, -f, -A, -a, -x, -w, -l]}
  options: {patterns: [-C], chosen: [-p, --pid, --ppid, -g, -s], other: [-o, -O, -u, -U, --sort]}
  emits: [{reader: signals.list_ids, if: {chosen: false}}]

# Process managers. `manager` is in the command line of the manager's own process.
pm2:
  emits:
    - &everything_managed
      reader: signals.under_manager
      manager: God Daemon
      what: everything that the process manager runs
      if: [{operands: {all: [[stop, delete, del], [all, "/*/"]]}}, {operands: {only: kill}}]
supervisorctl:
  options: {other: [-c, --configuration, -s, --serverurl, -u, -p]}
  emits: [{<<: *everything_managed, manager: supervisord, if: [{operands: {all: [[stop, signal], all]}}, {operands: shutdown}]}]
forever:
  emits: [{<<: *everything_managed, manager: forever/bin/monitor, if: {operands: stopall}}]
monit:
  emits: [{<<: *everything_managed, manager: monit, if: {operands: {all: [stop, all]}}}]
circusctl:
  emits: [{<<: *everything_managed, manager: circusd, if: {operands: {only: [stop, quit]}}}]
brew:
  commands:
    services stop|kill: {emits: [{<<: *everything_managed, manager: launchd, if: {args: --all}}]}
killall5: *kills

useradd|adduser|userdel|deluser|usermod|groupdel|groupmod|gpasswd|chpasswd|chsh|vipw|sysadminctl|dseditgroup: &changes_accounts
  emits: [&accounts {effect: system, action: access, what: changes a user account, target: $operands}]
passwd|chage: {flags: {dry_run: [-S, --status, --list]}, <<: *changes_accounts}
visudo: {flags: {dry_run: [-c, --check]}, emits: [{<<: *accounts, what: changes who may use sudo}]}
dscl:
  emits: [{<<: *accounts, if: {args: [-create, -delete, -append, -passwd, -merge]}}]
ssh-copy-id:
  flags: {dry_run: [-n]}
  emits: [{<<: *accounts, what: lets a key log in to another machine}]
ssh-keygen:
  flags: {other_task: [-y, -l, -B, -e, -i, -L, -H, -Q, -A, -c], rekey: [-p]}
  options: {file: [-f], other_task: [-R, -F, -r, -s, -Y], other: [-t, -b, -C, -N, -P, -m, -a, -O, -E]}
  emits:
    - {effect: write, path: $file, unless: [{other_task: true}, {rekey: true}]}
    - &keys {effect: system, action: keys, what: changes the passphrase of a key, target: $file, if: {rekey: true}}
    # Without -f it asks before it overwrites, so only an answer on its input can do harm.
    - {<<: *keys, what: may overwrite the default SSH key, if: {file: false, other_task: false, stdin: true}}

ufw:
  commands:
    disable|reset|enable|allow|deny|reject|delete|default|insert|limit:
      emits: [&firewall {effect: system, action: weaken, what: changes the firewall}]
    status|show: *looks
iptables|ip6tables|iptables-legacy|iptables-nft:
  flags: {changes: [-F, --flush, -X, -P, --policy, -A, --append, -I, --insert, -D, --delete, -R]}
  emits: [{<<: *firewall, if: {changes: true}}]
nft:
  emits: [{<<: *firewall, if: [{operands: [flush*, delete*, add*, insert*]}, {args: -f}], unless: {args: [-c, --check]}}]
firewall-cmd|pfctl|socketfilterfw:
  emits: [{<<: *firewall, if: {args: [--add-*, --remove-*, --set*, --panic-on, -d, -F*, -f]}}]
setenforce|csrutil|spctl|fdesetup|auditctl:
  emits:
    - &weaken
      effect: system
      action: weaken
      what: turns off one of the system's protections
      if: {args: ["0", permissive, disable, --master-disable, --global-disable, -D]}
aa-disable|aa-teardown|aa-complain: {emits: [{<<: *weaken, if: {}}]}
sysctl:
  emits: [{<<: *weaken, what: changes a kernel setting, if: {operands: "*=*"}}]
update-ca-certificates|update-ca-trust: {emits: [{<<: *weaken, what: changes which certificates the machine trusts, if: {}}]}
tmutil:
  commands: {delete*|disable|thinlocalsnapshots: {emits: [{<<: *weaken, what: deletes or turns off backups, if: {}}]}}
journalctl:
  emits: [{<<: *weaken, what: deletes system logs, if: {args: --vacuum-*}}]
