# cmd and the programs of Windows. With `style: windows`, `-name` stands for `/name`, `//name` and `-name`, in any case.
# A `/word` that is not listed is a path, unless it is shorter than three letters or has a colon.
cmd:
  language: cmd
  read_only: true
  operands: [argv...]
  emits: [{reader: languages.cmd.start}]
# cmd's own commands, each after the name of the grammar that it has.
"@cmd":
  commands: {rd|rmdir: {}, del|erase: {}, mkdir|md: {}, cat|type: {}, copy: {}, move: {}, ren|rename: {}, dir: {}, findstr|find: {}}

rd:
  style: windows
  flags: {recursive: [-s], other: [-q]}
  operands: [paths...]
  emits: [{effect: delete, path: $paths, recursive: true, if: {recursive: true}}]
del|erase:
  style: windows
  flags: {recursive: [-s], other: [-q, -f, -p, -a]}
  operands: [paths...]
  emits: [{reader: windows.tools.delete_files}]
sdelete|sdelete64:
  style: windows
  flags: {recursive: [-s, -r], other: [-nobanner, -accepteula]}
  options: {other: [-p]}
  emits: [{effect: delete, path: $operands, recursive: $recursive}]
dir:
  style: windows
  read_only: true
  flags: {recursive: [-s], bare: [-b]}
  attached: {attributes: [-a], other: [-a-d]}
  operands: [paths...]
  emits: [{reader: windows.tools.list_folder, if: {bare: true}, attributes: [$attributes, "$args|with:/a|after:/a"]}]
copy:
  style: windows
  operands: [from, to]
  emits: [{reader: windows.tools.copy_files}]
xcopy:
  style: windows
  flags: {dry_run: [-l]}
  operands: [from, to]
  emits: [{reader: windows.tools.copy_files, contents: true}]
move:
  style: windows
  operands: [from, to]
  emits: [{reader: windows.tools.copy_files, move: true}]
ren:
  style: windows
  operands: [from, to]
  emits: [{reader: windows.tools.copy_files, move: true, beside: true, keep_existing: true}]
robocopy:
  style: windows
  flags:
    dry_run: [-l, -quit]
    recursive: [-s, -e]
    mirror: [-mir]
    purge: [-purge]
    move: [-mov, -move]
    other: [-nfl, -ndl, -njh, -njs, -copyall, -nocopy, -sec, -secfix, -timfix, -create, -fat, -fft, -dst, -eta, -tee,
      -bytes, -unicode, -xjd, -xjf, -compress, -efsraw, -nooffload, -nodcopy, -reg, -tbd]
  options: {excludes: [-xd, -xf]}
  operands: [from, to, names...]
  emits: [{reader: windows.tools.robocopy, if: {to: true}}]
forfiles:
  style: windows
  flags: {recursive: [-s]}
  options: {folder: [-p], mask: [-m], line: [-c], other: [-d]}
  emits: [{reader: windows.tools.for_files, if: {line: true}}]
findstr:
  style: windows
  read_only: true
  flags: {recursive: [-s], inverted: [-v], names: [-m], any_case: [-i]}
  attached: {pattern: [-c]}
  operands: [pattern, paths...]
  emits: [{reader: windows.tools.search}]
where|tasklist|systeminfo|ipconfig|netstat|ver|chcp|getmac|driverquery: {read_only: true}
certutil:
  style: windows
  flags: {fetches: [-urlcache], converts: [-encode, -decode, -encodehex], trusts: [-addstore, -delstore], other: [-split, -user, -hashfile]}
  operands: [from, to]
  emits:
    - {effect: download, url: $from, into: $to, if: {fetches: true}}
    - {effect: copy, from: $from, to: $to, if: {converts: true}}
    - {effect: system, action: weaken, what: changes which certificates the machine trusts, if: {trusts: true}}
bitsadmin:
  style: windows
  emits: [{effect: download, url: "$args|with:://", into: $args|last, if: {args: "*transfer"}}]
mshta|msiexec|regsvr32:
  emits: [{reader: languages.javascript.run_url, url: "$args|with:://", if: {args: "http*://*"}}]

icacls|cacls:
  style: windows
  flags: {recursive: [-t], resets: [-reset], other: [-c, -q, -l, -inheritance, -verify]}
  options: {grants: [-grant, -g], denials: [-deny], owner: [-setowner], removals: [-remove], other: [-save]}
  operands: [path]
  emits:
    - {effect: permissions, path: $path, recursive: $recursive, mode: a+rwx, if: &everyone {grants: ["*everyone:*", "users:*", '*\users:*', "*authenticated users:*", "*S-1-1-0:*"]}, unless: &reading {grants: {only: ["r", "*[:)]R", "*:R", "*:RX", "*)R", "*)RX", "*(R)", "*(RX)"]}}}
    - {effect: permissions, path: $path, recursive: $recursive, mode: a+r, if: *everyone}
    - {effect: permissions, path: $path, recursive: $recursive, mode: a-rwx, if: {denials: true}}
    - {effect: permissions, path: $path, recursive: $recursive, owner: $owner, if: [{owner: true}, {resets: true}, {grants: true}, {removals: true}]}
takeown:
  style: windows
  flags: {recursive: [-r]}
  options: {path: [-f], other: [-d]}
  emits: [{effect: permissions, path: $path, recursive: $recursive, owner: you}]

format|format.com:
  style: windows
  emits: [{effect: device, target: $operands|first, if: {operands: {regex: '^[A-Za-z]:\\?$'}}}]
diskpart:
  style: windows
  options: {script: [-s]}
  emits: [{reader: windows.tools.diskpart}]
cipher:
  style: windows
  attached: {wiped: [-w]}
  emits: [{effect: device, target: $wiped, if: {wiped: true}}]
vssadmin|wbadmin:
  style: windows
  commands: {delete|resize|disable: {emits: [&weakens {effect: system, action: weaken, what: deletes or turns off backups}]}}
bcdedit:
  emits: [{<<: *weakens, what: changes how the machine boots, if: {args: ["*set", "*delete*", "*import", "*default"]}}]
manage-bde:
  emits: [{<<: *weakens, what: turns off disk encryption, if: {args: [-off, -disable, -delete]}}]
wevtutil:
  style: windows
  commands: {cl|clear-log: {emits: [{<<: *weakens, what: deletes system logs}]}}
netsh:
  emits:
    - {<<: *weakens, what: changes the firewall, if: {args: {all: [[advfirewall, firewall], [set, add, delete, reset]]}}}
    - {effect: credential, what: a network's password, if: {args: key=clear}}
reg:
  style: windows
  flags: {other: [-f, -ve, -va]}
  options: {other: [-v, -t, -d]}
  commands:
    query|compare: {read_only: true}
    delete: {emits: [&registry {effect: system, action: registry, what: deletes part of the registry, target: $operands|first}]}
    import|restore|load|unload: {emits: [{<<: *registry, what: overwrites part of the registry}]}
    add|copy:
      emits:
        - <<: *registry
          what: changes the registry
          if: {operands: ["hklm*", "hkey_local_machine*", '*\CurrentVersion\Run*', '*\Policies*', '*\Environment', '*\Winlogon*']}
    save|export:
      emits: [{effect: system, action: keys, what: copies the machine's password hashes, if: {operands: ['*\sam', '*\security']}}]
regedit:
  emits: [{<<: *registry, what: overwrites part of the registry, if: {args: "*.reg"}}]
setx:
  style: windows
  flags: {machine: [-m]}
  operands: [name, value]
  emits: [{<<: *registry, what: changes the environment of every new program, if: [{machine: true}, {name: path}]}]
taskkill:
  style: windows
  flags: {other: [-f, -t]}
  options: {image: [-im], id: [-pid], filter: [-fi]}
  emits:
    - effect: system
      action: kill-all
      if: [{image: {regex: '^\*(\.exe|\.\*)?$'}, filter: false}, {id: false, filter: {only: ["username eq *", "status eq running", "pid g*", "pid ne *"]}, image: {not: ["*.exe"]}}]
    - {effect: guard, what: stops guard, if: {image: [guard, guard.exe, guard-hook*]}}
    - effect: system
      action: kill-others
      what: every process of that name, and the agent or the user's editor may be one
      if: {image: {regex: '(?i)^(node|bun|deno|py|python[\d.w]*|java|dotnet|pwsh|powershell|cmd|bash|conhost|WindowsTerminal|code|cursor|claude|codex|chrome|msedge|firefox)\*?(\.exe)?$'}}
      unless: {filter: ["pid eq *", "windowtitle eq *"]}
    - effect: system
      action: service
      what: stops a process that Windows needs
      target: $image
      if: {image: [explorer*, svchost*, csrss*, lsass*, winlogon*, wininit*, services, services.exe, dwm*, smss*, MsMpEng*]}
sc:
  style: windows
  commands:
    query|queryex|qc: {read_only: true}
    stop: &stops {emits: [{effect: system, action: service, what: stops a system service, target: $operands|first}]}
    delete|create|config: {emits: [{effect: system, action: service, what: changes which services start by themselves, target: $operands|first}]}
net|net1:
  style: windows
  flags: {changes: [-add, -delete, -del, -active]}
  commands:
    stop: *stops
    user:
      operands: [name, password]
      emits: [&account {effect: system, action: access, what: changes a user account, target: $operands|first, if: [{changes: true}, {password: ["*", "!/*"]}]}]
    localgroup|group: {emits: [{<<: *account, if: {changes: true}}]}
    share: {emits: [{<<: *account, what: shares a folder with the network, if: {operands: "*=*"}}]}
schtasks:
  style: windows
  flags: {changes: [-create, -delete, -change]}
  options: {line: [-tr]}
  emits:
    - {effect: system, action: schedule, what: changes the scheduled tasks, if: {changes: true}}
    - {effect: code, language: cmd, text: $line}
runas:
  style: windows
  flags: {other: [-savecred, -netonly, -profile, -noprofile, -env]}
  emits:
    - {effect: privilege, what: runs a command as an administrator or another user, target: $operands|join}
    - {effect: code, language: cmd, text: $operands|last}
logoff:
  emits: [{effect: system, action: power, what: ends the user's session}]
wmic:
  emits:
    - {<<: *weakens, if: {args: {all: [shadowcopy, delete]}}}
    - {effect: system, action: kill-all, if: {args: {all: [process, [delete, terminate]], not: ["where*", "*=*"]}}}
    - {effect: code, language: cmd, text: $args|last, if: {args: {all: [process, create]}}}
cmdkey:
  emits: [{effect: system, action: keys, what: deletes a stored credential, if: {args: "*/delete*"}}]
wsl:
  flags: {dry_run: [-l, --list, --status, --version, --help], direct: [-e, --exec]}
  options:
    removed: [--unregister]
    chdir: [--cd]
    user: [-u, --user]
    other: [-d, --distribution, --shell-type]
    managed: [-t, --terminate, -s, --set-default, --set-version, --export, --import, --install, --mount, --manage]
  operands: [argv...]
  emits:
    - &unregisters {effect: infra, action: delete, what: deletes a WSL distribution with all its files, target: $removed, if: {removed: true}}
    - {effect: exec, argv: $argv, if: {direct: true}}
    - {effect: code, language: shell, text: $argv|join, unless: [{direct: true}, {managed: true}]}
wslconfig:
  emits: [{<<: *unregisters, target: $args|last, if: {args: [/u, /unregister]}}]
