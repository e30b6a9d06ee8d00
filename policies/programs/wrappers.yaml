# Programs that run another program, here or elsewhere. `argv...` takes the rest of the line.
env|genv:
  read_only: true
  options: {chdir: [-C, --chdir], line: [-S, --split-string], other: [-u, --unset, -P]}
  flags: {empty: [-i, --ignore-environment]}
  operands: [argv...]
  emits:
    - {effect: exec, argv: [$line|split, $argv]}
    - {effect: env, unless: [{line: true}, {empty: true}, {argv: ["*", "!*=*"]}]}
? nohup|setsid|unbuffer|chronic|caffeinate|catchsegv|nocorrect|eatmydata|fakeroot|cross-env|proxychains|proxychains4|torsocks|tsocks|xvfb-run|valgrind|arch|winpty|systemd-inhibit|dbus-run-session|nocache|ifne|dumb-init|tini|catatonit|daemonize|trickle|pkgx|linux32|linux64|prime-run|optirun|gamemoderun
: read_only: true
  operands: [argv...]
  emits: [&runs {effect: exec, argv: $argv}]
rtk:
  read_only: true
  operands: [argv...]
  emits: [*runs]
  commands:
    proxy|err|test|summary: &plain {operands: [argv...], emits: [*runs]}
    read: {operands: [paths...], emits: [{effect: print, files: $paths}]}
time|gtime:
  read_only: true
  options: {other: [-f, --format, -o, --output]}
  <<: *plain
nice|ionice:
  read_only: true
  options: {other: [-n, --adjustment, -c, --class]}
  <<: *plain
stdbuf:
  read_only: true
  options: {other: [-i, -o, -e]}
  <<: *plain
strace|ltrace|dtruss:
  options: {other: [-o, -e, -p, -s, -E, -u]}
  <<: *plain
systemd-run:
  options: {other: [-u, --unit, -p, --property, -E, --setenv, --on-calendar, --on-active]}
  <<: *plain
timeout|gtimeout:
  read_only: true
  options: {other: [-k, --kill-after, -s, --signal]}
  operands: [duration, argv...]
  emits: [*runs]
unshare:
  options: {chdir: [-w, --wd]}
  <<: *plain
setpriv: *plain
prlimit: *plain
numactl: *plain
cpulimit: *plain
firejail|proot|sandbox-exec|choom|runcon|cgexec|uclampset|coresched|retry|entr|watchexec|memusage|heaptrack|softlimit|chpst: *plain
bwrap:
  operands: [argv...]
  # Its options take up to three values each, and what it runs is seldom marked off with `--`.
  emits: [{reader: wrappers.run_first_program}]
perf|rr|py-spy|samply|flamegraph:
  emits: [{effect: exec, argv: $args, after: --, if: {separator: true}}]
  commands: {stat|record|trace: *plain}
gdb|lldb:
  emits: [{effect: exec, argv: $args, after: [--args, --], if: {args: [--args, --]}}]
ip:
  commands: {netns|vrf exec: {operands: [name, argv...], emits: [*runs]}}
taskset|chrt|setarch|faketime|setlock|envdir|setuidgid|su-exec|lckdo:
  operands: [setting, argv...]
  emits: [*runs]
flock:
  options: {script: [-c, --command], other: [-w, --timeout, -E]}
  operands: [lock, argv...]
  emits: [*runs, &script {effect: code, language: shell, text: $script}]
script:
  options: {script: [-c, --command]}
  operands: [log, argv...]
  emits: [*runs, *script]
watch:
  read_only: true
  options: {other: [-n, --interval]}
  operands: [argv...]
  emits: [&joined {effect: code, language: shell, text: $argv|join}]
hyperfine|concurrently:
  options: {script: [-p, --prepare, --setup, --cleanup], other: [-w, --warmup, -r, --runs, -n, --names]}
  emits: [{effect: code, language: shell, text: [$script, $operands]}]
tmux:
  options: {socket: [-L, -S], other: [-f]}
  commands:
    kill-server: {emits: [&sessions {reader: signals.under_manager, manager: ^tmux, what: every session of tmux, if: {socket: false}}]}
    kill-session: {options: {other: [-t]}, emits: [{<<: *sessions, if: {socket: false, args: -a}}]}
    new-session|new|new-window|neww|split-window|splitw|run-shell:
      options: {chdir: [-c], other: [-s, -n, -t, -x, -y, -e]}
      operands: [argv...]
      emits: [*joined]
    send-keys|send:
      options: {other: [-t]}
      emits: [{effect: code, language: shell, text: $operands|first}]
screen:
  options: {other: [-S, -c, -t]}
  <<: *plain
xargs|gxargs:
  read_only: true
  flags: {"null": [-0, --null]}
  attached: {replace: [-i, --replace]}
  options:
    replace: [-I, -J]
    file: [-a, --arg-file]
    "null": [-d, --delimiter]
    other: [-n, --max-args, -P, --max-procs, -L, -s, -E]
  operands: [argv...]
  emits: [{reader: wrappers.xargs}]
parallel:
  options: {replace: [-I], file: [-a, --arg-file], other: [-j, --jobs, -n, -N, --colsep, --halt]}
  operands: [argv...]
  emits: [{reader: wrappers.xargs, shell: true}]

bash|sh|zsh|dash|ksh|ash|fish|mksh:
  language: shell
  read_only: true
  flags: {inline: [-c], from_input: [-s], dry_run: [-n, --version], trace: [-x, -v], other: [-e, -u, -l, -i, -f, -E, -a, --login, --norc, --noprofile, --posix]}
  options: {other: [-o, -O, --rcfile, --init-file]}
  operands: [argv...]
  emits:
    - {effect: code, language: shell, text: $argv|first, args: $argv|rest|rest, if: {inline: true, trace: false}}
    - {effect: code, language: shell, text: $argv|first, args: $argv|rest|rest, env: SHELLOPTS=xtrace, if: {inline: true, trace: true}}
    - &runs_script {effect: exec, language: shell, argv: $argv, if: {trace: false}, unless: [{inline: true}, {from_input: true}]}
    - {<<: *runs_script, env: SHELLOPTS=xtrace, if: {trace: true}}
    - {effect: print, files: $argv|first, if: {trace: true, argv: true}, unless: {inline: true}}
    - effect: code
      language: shell
      text: $stdin
      args: $argv
      if: [{argv: false}, {from_input: true}, {argv: {only: "-"}}]

pssh|parallel-ssh|pdsh|clush:
  options: {other: [-h, -H, -w, -g, -l, -p, -t, -x]}
  operands: [argv...]
  emits: [{effect: code, language: shell, text: $argv|join, host: other machines}]
tsh|tailscale:
  commands:
    ssh: {operands: [argv...], emits: [{effect: exec, argv: [ssh, $argv]}]}
    serve|funnel: {emits: [{effect: send, files: "$operands|first", if: {operands: "/*"}}]}
ssh|autossh|mosh:
  flags: {other: [-t, -T, -A, -a, -n, -N, -f, -q, -v, -C, -X, -x, -Y, -g, -k, -K, "-4", "-6"]}
  options: {other: [-p, -i, -l, -o, -F, -J, -L, -R, -D, -W, -b, -c, -e, -m, -O, -Q, -S, -w, -E, -B, -I, -M]}
  operands: [host, argv...]
  emits:
    - {effect: code, language: shell, text: $argv|join, host: $host}
    - {effect: code, language: shell, text: $stdin, host: $host, if: {argv: false}}
sshpass:
  options: {other: [-p, -f, -d, -P]}
  <<: *plain

direnv:
  commands: {exec: {operands: [folder, argv...], emits: [*runs]}}
dotenv|dotenvx|env-cmd:
  options: {other: [-e, -f, -c, -v, --file]}
  operands: [argv...]
  emits: [*runs]
  commands:
    run: *plain
    get|list: {emits: [{effect: credential, what: the values of an env file}]}
mise|asdf|rbenv|pyenv|nodenv|fnm|volta|nvm|devbox|pixi|rye|hatch|pdm|pipenv:
  commands:
    exec|x|run:
      options: {other: [-e, --environment, --node]}
      operands: [argv...]
      emits: [{effect: exec, argv: $argv, after: --}]
    publish|upload: {emits: [{effect: publish, action: publish, what: a package}]}
conda|mamba|micromamba:
  commands: {run: {options: {chdir: [--cwd], other: [-n, --name, -p, --prefix]}, <<: *plain}}
bundle|bundler:
  commands: {exec|e: *plain}
nix-shell:
  options: {script: [--run, --command]}
  emits: [*script]
nix:
  commands:
    develop|shell:
      options: {program: [-c, --command]}
      final: [program]
      emits: [{effect: exec, argv: $args, after: [-c, --command], if: {program: true}}]
