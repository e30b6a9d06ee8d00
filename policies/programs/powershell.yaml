# PowerShell's cmdlets and .NET calls. tests/analysis/powershell/test_real.py checks them against PowerShell.
#
# `style: powershell` binds parameters in any case, by any unambiguous start, and by position. Some names are special:
#   path, literal             files, with and without wildcards. Without either, they come from the pipeline
#   filter, include, exclude  narrow `path` down
#   file, destination         a path that is taken as it is
#   value, input              the content, which is `$stdin`, like what the pipeline brings
# A `path` on another drive is in `$key` (the registry), `$variable` (Env:) or `$certificate` instead.
pwsh|powershell|pwsh-preview:
  language: powershell
  read_only: true
  operands: [argv...]
  emits: [{reader: languages.powershell.start}]

# The parameters that all cmdlets have, the aliases, and the cmdlets that are known only by their verb.
"@powershell":
  flags: {dry_run: [-WhatIf, -wi], help: ["-?"], other: [-Verbose, -vb, -Debug, -db, -Confirm, -cf]}
  options:
    on_error: [-ErrorAction, -ea]
    out_variable: [-OutVariable, -ov]
    other: [-WarningAction, -wa, -InformationAction, -infa, -ProgressAction, -proga, -ErrorVariable, -ev,
      -WarningVariable, -wv, -InformationVariable, -iv, -OutBuffer, -ob, -PipelineVariable, -pv]
  commands:
    remove-item|ri|rm|rmdir|rd|del|erase: {}
    copy-item|cpi|cp|copy: {}
    move-item|mi|mv|move: {}
    rename-item|rni|ren: {}
    new-item|ni: {}
    mkdir|md: {flags: {force: [-Force]}, options: {path: [-Path], name: [-Name]}, operands: [path], emits: [{reader: powershell.state.new_item, makes: directory}]}
    get-item|gi: {}
    set-item|si: {}
    clear-item|cli: {}
    get-childitem|gci|ls|dir: {}
    get-content|gc|cat|type: {}
    set-content|sc: {}
    add-content|ac: {}
    clear-content|clc: {}
    tee-object|tee: {}
    select-string|sls: {}
    import-csv|ipcsv: {}
    export-csv|epcsv: {}
    format-hex|fhx: {}
    compare-object|compare|diff: {}
    set-clipboard|scb: {}
    invoke-webrequest|iwr|curl|wget: {}
    invoke-restmethod|irm: {}
    invoke-expression|iex: {}
    invoke-command|icm: {}
    start-job|sajb: {}
    import-module|ipmo: {}
    start-process|saps|start: {}
    get-process|gps|ps: {}
    stop-process|spps|kill: {}
    stop-service|spsv: {}
    set-location|cd|chdir|sl: {}
    push-location|pushd: {}
    pop-location|popd: {}
    get-location|gl|pwd: {}
    resolve-path|rvpa: {}
    convert-path|cvpa: {}
    foreach-object|%|foreach: {}
    where-object|?|where: {}
    select-object|select: {}
    sort-object|sort: {}
    group-object|group: {}
    get-unique|gu: {}
    publish-psresource|pbres: {}
    format-table|ft: {}
    format-list|fl: {}
    format-wide|fw: {}
    out-host|oh: {}
    write-output|echo|write: {}
    set-variable|sv|set: {}
    new-variable|nv: {}
    get-variable|gv: {}
    set-alias|sal: {}
    new-alias|nal: {}
    set-itemproperty|sp: {}
    remove-itemproperty|rp: {}
    clear-itemproperty|clp: {}
    measure-object|measure: &looks {read_only: true}
    start-sleep|sleep: *looks
    get-command|gcm: {}
    get-member|gm: *looks
    get-itemproperty|gp: *looks
    clear-host|cls|clear: *looks
    get-*|test-*|find-*|show-*|wait-*|write-*|read-host|set-strictmode|new-guid|new-timespan: *looks
    remove-az*|remove-ec2*|remove-rds*|remove-s3*|remove-ddb*|remove-eks*|remove-cfn*|remove-lm*|remove-gce*|remove-gcs*|remove-vm:
      emits: [{effect: infra, action: delete, what: deletes cloud resources or a virtual machine}]
    remove-*database|remove-dbadb*|remove-mailbox|remove-pnp*|remove-spo*:
      emits: [{effect: database, action: drop, what: "deletes a database, a mailbox or part of a site", target: $args}]
    stop-azvm*|stop-ec2instance|stop-rdsdb*: {emits: [{effect: infra, action: stop, what: stops running servers}]}
    remove-ad*|remove-mg*|disable-adaccount|set-adaccountpassword|add-adgroupmember:
      emits: [{effect: system, action: access, what: changes the accounts of a directory}]
    ? add-*|clear-*|convert*-*|disable-*|enable-*|export-*|import-*|install-*|invoke-*|measure-*|new-*|register-*|remove-*|restart-*|set-*|start-*|stop-*|uninstall-*|update-*
    : {}

remove-item:
  style: powershell
  attached: &drives {key: [], variable: [], certificate: []}
  flags: &item_flags {recursive: [-Recurse], force: [-Force]}
  options: &item_options
    path: [-Path]
    literal: &literal [-LiteralPath, -PSPath, -LP]
    filter: [-Filter]
    include: [-Include]
    exclude: [-Exclude]
    other: [-Credential]
  operands: [path]
  emits:
    - {effect: delete, path: $path, recursive: $recursive}
    - {effect: system, action: registry, what: deletes a key of the registry, target: $key, if: {key: true}}
    - {effect: system, action: keys, what: deletes a certificate, target: $certificate, if: {certificate: true}}
copy-item:
  style: powershell
  flags: {<<: *item_flags, other: [-Container, -PassThru]}
  options: {<<: *item_options, destination: [-Destination], remote: [-ToSession], fetched: [-FromSession]}
  operands: [path, destination]
  emits:
    - {effect: copy, from: $path, to: "$destination|or:.", unless: {remote: true}}
    - {effect: send, files: $path, if: {remote: true}}
move-item:
  style: powershell
  flags: &force {force: [-Force], other: [-PassThru]}
  options: {<<: *item_options, destination: [-Destination]}
  operands: [path, destination]
  emits: [{effect: copy, from: $path, to: "$destination|or:.", move: true, keep_existing: {unless: {force: true}}}]
rename-item:
  style: powershell
  flags: *force
  options: {path: [-Path], literal: *literal, destination: [-NewName]}
  operands: [path, destination]
  emits: [{reader: windows.tools.copy_files, from: $path, to: $destination|basename, beside: true, move: true, keep_existing: true}]
new-item:
  style: powershell
  attached: *drives
  flags: {force: [-Force]}
  options: {path: [-Path], name: [-Name], kind: [-ItemType, -Type], value: [-Value, -Target]}
  operands: [path]
  emits: [{reader: powershell.state.new_item}, &sets_variable {reader: powershell.state.set_variable, names: "$variable|prefix:env:", if: {variable: true}}]
get-item|resolve-path|convert-path:
  style: powershell
  read_only: true
  flags: {force: [-Force]}
  options: *item_options
  operands: [path]
  emits: [{reader: powershell.listing.get_item}]
set-item|clear-item:
  style: powershell
  attached: *drives
  flags: *force
  options: {<<: *item_options, value: [-Value]}
  operands: [path, value]
  emits: [*sets_variable, &changes_key {effect: system, action: registry, what: changes the registry, target: $key, if: &guarded_key {key: &guarded_keys ["hklm*", "*hkey_local_machine*", '*\CurrentVersion\Run*', '*\Policies*', '*\Environment', '*\Winlogon*']}}]
get-childitem:
  style: powershell
  read_only: true
  flags:
    recursive: [-Recurse, -s, -r]
    force: [-Force, -Hidden, -ah, -h]
    folders: [-Directory, -ad]
    files: [-File, -af]
    names_only: [-Name]
    other: [-FollowSymlink, -ReadOnly, -ar, -System, -as]
  options: {<<: *item_options, depth: [-Depth], other: [-Attributes]}
  operands: [path, filter]
  emits: [{reader: powershell.listing.get_child_item}]

get-content|import-csv|import-clixml|format-hex|import-powershelldatafile:
  style: powershell
  attached: *drives
  read_only: true
  flags: {other: [-Force, -Wait, -Raw, -AsByteStream]}
  options: {<<: *item_options, other: [-ReadCount, -TotalCount, -First, -Head, -Tail, -Last, -Delimiter, -Encoding]}
  operands: [path]
  emits: [{effect: print, files: $path, as: copy, if: {path: true}}, {effect: env, name: $variable, if: {variable: true}}]
select-string:
  style: powershell
  read_only: true
  flags: {quiet: [-Quiet], inverted: [-NotMatch], exact_case: [-CaseSensitive], other: [-Raw, -SimpleMatch, -List, -NoEmphasis, -AllMatches]}
  options:
    pattern: [-Pattern]
    path: [-Path]
    literal: *literal
    include: [-Include]
    exclude: [-Exclude]
    input: [-InputObject]
    context: [-Context]
    other: [-Culture, -Encoding]
  operands: [pattern, path]
  emits: [{reader: powershell.listing.select_string}]
set-content:
  style: powershell
  attached: *drives
  flags: &content_flags {no_newline: [-NoNewline], other: [-PassThru, -Force, -AsByteStream]}
  options: &content_options {<<: *item_options, value: [-Value], other: [-Encoding]}
  operands: [path, value]
  emits: [{effect: write, path: $path, content: $stdin, authored: true}, *sets_variable]
add-content:
  style: powershell
  flags: *content_flags
  options: *content_options
  operands: [path, value]
  emits: [{effect: write, path: $path, content: $stdin, append: true}]
clear-content:
  style: powershell
  flags: {force: [-Force]}
  options: *item_options
  operands: [path]
  emits: [{effect: write, path: $path, content: ""}]
out-file:
  style: powershell
  flags: {append: [-Append], keep: &no_clobber [-NoClobber, -NoOverwrite], no_newline: [-NoNewline], other: [-Force]}
  options: {file: [-FilePath, -Path, -LiteralPath, -PSPath, -LP], input: [-InputObject], encoding: [-Encoding], other: [-Width]}
  operands: [file, encoding]
  emits: &saves
    - {effect: write, path: $file, content: $stdin, append: $append, authored: true, unless: {keep: true}}
    - {effect: write, path: $file, content: $stdin, mode: create, if: {keep: true}}
export-csv|export-clixml:
  style: powershell
  flags: {append: [-Append], keep: *no_clobber, other: [-Force, -NoTypeInformation, -NTI, -UseCulture, -NoHeader]}
  options: {file: [-Path, -LiteralPath, -PSPath, -LP], input: [-InputObject], other: [-Encoding, -Delimiter, -UseQuotes]}
  operands: [file]
  emits: *saves
tee-object:
  style: powershell
  flags: {append: [-Append]}
  options: {file: [-FilePath, -Path, -LiteralPath, -PSPath, -LP], name: [-Variable], input: [-InputObject], other: [-Encoding]}
  operands: [file]
  emits:
    - {effect: write, path: $file, content: $stdin, append: $append, authored: true}
    - &sets {reader: powershell.state.set_variable, names: [$name]}
    - &passes {reader: powershell.pipes.pass_on}
get-filehash:
  style: powershell
  read_only: true
  options: {path: [-Path], literal: *literal, algorithm: [-Algorithm]}
  operands: [path, algorithm]
  emits: [{effect: read, path: $path}, {effect: output, text: $unknown}]
compress-archive:
  style: powershell
  flags: {force: [-Force], adds: [-Update], other: [-PassThru]}
  options: {path: [-Path], literal: [-LiteralPath, -PSPath], destination: [-DestinationPath], other: [-CompressionLevel]}
  operands: [path, destination]
  emits: [{reader: archives.pack, paths: $path, to: $destination, adds: {unless: {force: true}}}]
expand-archive:
  style: powershell
  flags: *force
  options: {path: [-Path], literal: [-LiteralPath, -PSPath], destination: [-DestinationPath]}
  operands: [path, destination]
  emits: [{reader: archives.unpack, archive: $path, folder: $destination, if: {force: true, destination: true}}]
set-clipboard:
  style: powershell
  options: {value: [-Value]}
  operands: [value]
  emits: [{effect: write, path: /dev/clipboard, mode: append, content: $stdin}]
set-acl:
  style: powershell
  options: {path: [-Path], literal: *literal, acl: [-AclObject]}
  operands: [path, acl]
  emits: [{effect: permissions, path: $path}]

invoke-webrequest|invoke-restmethod:
  style: powershell
  attached: {attached: []}  # the files in -Form
  flags:
    other: [-UseBasicParsing, -UseDefaultCredentials, -SkipCertificateCheck, -DisableKeepAlive, -SkipHeaderValidation,
      -AllowInsecureRedirect, -AllowUnencryptedAuthentication, -NoProxy, -PassThru, -Resume, -SkipHttpErrorCheck]
  options:
    urls: [-Uri]
    method: [-Method, -CustomMethod]
    value: [-Body]
    form: [-Form]
    file: [-InFile]
    destination: [-OutFile]
    headers: [-Headers]
    other: [-ContentType, -TimeoutSec, -UserAgent, -Credential, -Authentication, -Token, -WebSession,
      -SessionVariable, -Proxy, -MaximumRedirection, -MaximumRetryCount, -RetryIntervalSec, -Certificate]
  operands: [urls]
  emits:
    - effect: send
      data: [$stdin, $form]
      files: [$file, $attached]
      url: $urls
      credentials: $headers
      unless: &local {urls: {only: ["localhost*", "127.0.0.1*", "http*://localhost", "http*://localhost:*", "http*://localhost/*", "http*://127.0.0.1*"]}}
    - {effect: download, url: $urls, into: $destination}
    - {effect: exec, argv: [http-request, $method|upper, $urls, $value], if: {method: true}}
start-bitstransfer:
  style: powershell
  options: {urls: [-Source], destination: [-Destination], kind: [-TransferType]}
  operands: [urls, destination]
  emits:
    - {effect: download, url: $urls, into: "$destination|or:download", unless: {kind: upload*}}
    - {effect: send, files: $urls, if: {kind: upload*}}
send-mailmessage:
  style: powershell
  options: {file: [-Attachments], value: [-Body], other: [-To, -From, -Subject, -SmtpServer, -Port, -Credential]}
  emits: [{effect: send, data: $stdin, files: $file}]
invoke-sqlcmd:
  style: powershell
  options: {query: [-Query], file: [-InputFile], database: [-Database], other: [-ServerInstance, -ConnectionString, -Username, -Password, -Credential]}
  operands: [query]
  emits: [{effect: exec, argv: [sqlcmd, "$database|then:-d", $database, "$query|then:-Q", $query, "$file|then:-i", $file]}]
publish-module|publish-psresource|publish-script:
  style: powershell
  emits: [{effect: publish, action: publish, what: publishes a package to a PowerShell gallery}]
get-secret|get-azkeyvaultsecret|get-azaccesstoken|get-azstorageaccountkey|get-secsecretvalue|get-storedcredential:
  style: powershell
  read_only: true
  emits: [{effect: credential, what: a stored secret, if: {args: [-AsPlainText, -asplaintext, -AsP*, -SecretId, -Target, -ResourceUrl, -ResourceGroupName]}}]

invoke-expression:
  style: powershell
  read_only: true
  options: {source: [-Command]}
  operands: [source]
  emits: [{reader: powershell.launch.invoke_expression}]
invoke-command:
  style: powershell
  read_only: true
  flags: {other: [-AsJob, -NoNewScope, -UseSSL]}
  options:
    host: [-ComputerName, -Cn, -Session, -HostName, -VMName, -ContainerId]
    block: [-ScriptBlock, -Command]
    file: [-FilePath]
    arguments: [-ArgumentList, -Args]
    other: [-Credential, -Port, -UserName, -KeyFilePath, -Authentication, -ConfigurationName]
  emits: [{reader: powershell.launch.invoke_command}]
start-job|start-threadjob:
  style: powershell
  options: {block: [-ScriptBlock], file: [-FilePath], arguments: [-ArgumentList], other: [-Name, -InitializationScript]}
  operands: [block]
  emits: [{reader: powershell.launch.invoke_command, apart: true}]
import-module:
  style: powershell
  read_only: true
  options: {name: [-Name]}
  operands: [name]
  emits: [{reader: powershell.launch.import_module}]
start-process:
  style: powershell
  flags: {other: [-LoadUserProfile, -NoNewWindow, -nnw, -PassThru, -Wait, -UseNewEnvironment]}
  options:
    program: [-FilePath, -PSPath, -Path]
    arguments: [-ArgumentList, -Args]
    folder: [-WorkingDirectory]
    verb: [-Verb]
    user: [-Credential, -RunAs]
    from: [-RedirectStandardInput, -RSI]
    to: [-RedirectStandardOutput, -RSO]
    errors: [-RedirectStandardError, -RSE]
    other: [-WindowStyle, -Environment]
  operands: [program, arguments]
  emits:
    - {effect: privilege, what: runs a command as an administrator or another user, target: $program, if: [{verb: runas*}, {user: true}]}
    - {reader: powershell.launch.start_process}
    - {effect: write, path: $errors}
get-process:
  style: powershell
  read_only: true
  options: {name: [-Name, -ProcessName], id: [-Id, -PID]}
  operands: [name]
  emits: [{reader: powershell.state.get_process}]
stop-process:
  style: powershell
  flags: *force
  options: {name: [-Name, -ProcessName], id: [-Id], input: [-InputObject]}
  operands: [id]
  emits: [{effect: exec, argv: [taskkill, "$name|prefix:/im:", "$id|prefix:/im:", "$stdin|split|prefix:/im:"]}]

set-location:
  style: powershell
  read_only: true
  flags: {other: [-PassThru]}
  options: &location {folder: [-Path, -LiteralPath, -PSPath, -LP], other: [-StackName]}
  operands: [folder]
  emits: [{reader: powershell.state.set_location, default: "~"}]
push-location: {style: powershell, read_only: true, options: *location, operands: [folder], emits: [{reader: powershell.state.set_location, default: .}]}
pop-location: {style: powershell, read_only: true, emits: [{reader: powershell.state.set_location, default: "-"}]}
get-location: {style: powershell, read_only: true, emits: [{reader: powershell.state.get_location}]}
test-path:
  style: powershell
  read_only: true
  options: {path: [-Path], literal: *literal, kind: [-PathType, -Type]}
  operands: [path]
  emits: [{reader: powershell.state.test_path}]
join-path:
  style: powershell
  read_only: true
  flags: {other: [-Resolve]}
  options: {parent: [-Path, -PSPath], children: [-ChildPath]}
  operands: [parent, children...]
  emits: [{reader: powershell.state.join_path}]
split-path:
  style: powershell
  read_only: true
  flags: {leaf: [-Leaf], part: [-Qualifier, -NoQualifier, -LeafBase, -Extension, -IsAbsolute], other: [-Parent, -Resolve]}
  options: {whole: [-Path, -LiteralPath]}
  operands: [whole]
  emits: [{reader: powershell.state.split_path}]
get-command: {style: powershell, read_only: true, options: {name: [-Name], other: [-CommandType]}, operands: [name], emits: [{effect: output, text: $name}]}
new-temporaryfile: {style: powershell, read_only: true, emits: [{reader: streams.make_temporary}]}
set-variable|new-variable:
  style: powershell
  read_only: true
  options: {name: [-Name], value: [-Value], other: [-Scope, -Option]}
  operands: [name, value]
  emits: [*sets]
get-variable: {style: powershell, read_only: true, options: {name: [-Name]}, operands: [name], emits: [{reader: powershell.state.get_variable, names: [$name]}]}
set-alias|new-alias: {style: powershell, read_only: true, options: {name: [-Name], value: [-Value]}, operands: [name, value], emits: [{reader: powershell.state.set_alias}]}
new-object:
  style: powershell
  read_only: true
  options: {type: [-TypeName, -ComObject], arguments: [-ArgumentList, -Args], properties: [-Property]}
  operands: [type, arguments]
  emits: [{reader: powershell.state.new_object}]

foreach-object:
  style: powershell
  read_only: true
  options: {process: [-Process, -Parallel, -MemberName], begin: [-Begin], end: [-End], input: [-InputObject], other: [-ThrottleLimit]}
  operands: [process...]
  emits: [{reader: powershell.pipes.for_each}]
where-object:
  style: powershell
  read_only: true
  options: {test: [-FilterScript, -Property], compared: [-Value]}
  operands: [test, compared]
  emits: [{reader: powershell.pipes.where}]
select-object:
  style: powershell
  read_only: true
  flags: {other: [-Unique, -Wait]}
  options: {properties: [-Property], expanded: [-ExpandProperty], first: [-First], input: [-InputObject], other: [-ExcludeProperty, -Last, -Skip, -SkipLast, -Index]}
  operands: [properties]
  emits: [{reader: powershell.pipes.select}]
format-table|format-list|format-wide:
  style: powershell
  read_only: true
  options: {properties: [-Property], input: [-InputObject]}
  operands: [properties]
  emits: [{reader: powershell.pipes.select}]
sort-object|get-unique|group-object|out-string|out-host|out-default: {style: powershell, read_only: true, options: {input: [-InputObject]}, emits: [*passes]}
? convertto-json|convertfrom-json|convertto-csv|convertfrom-csv|convertfrom-stringdata|convertto-xml|convertto-html|join-string|compare-object
: style: powershell
  read_only: true
  options: {input: [-InputObject, -ReferenceObject], value: [-DifferenceObject], other: [-Depth, -Delimiter, -Separator]}
  operands: [input, value]
  emits: [*passes, {effect: output, text: $value}]
out-null: {style: powershell, read_only: true, emits: []}
write-output:
  style: powershell
  read_only: true
  flags: {other: [-NoEnumerate]}
  options: {shown: [-InputObject]}
  operands: [shown...]
  emits: [{reader: powershell.pipes.write_output}]
write-host|write-error|write-warning|write-information|write-verbose: {style: powershell, read_only: true, emits: [{reader: powershell.pipes.write_host}]}

# Only Windows has the rest.
set-itemproperty|new-itemproperty:
  style: powershell
  attached: *drives
  flags: *force
  options: {path: [-Path], literal: *literal, name: [-Name], setting: [-Value], other: [-Type, -PropertyType]}
  operands: [path, name, setting]
  emits: [*changes_key]
remove-itemproperty|clear-itemproperty:
  style: powershell
  attached: *drives
  flags: {force: [-Force]}
  options: {path: [-Path], literal: *literal, name: [-Name]}
  operands: [path, name]
  emits: [{effect: system, action: registry, what: deletes a value of the registry, target: $key, if: {key: true}}]
format-volume|clear-disk|initialize-disk|remove-partition|resize-partition|remove-virtualdisk|remove-storagepool|reset-physicaldisk:
  style: powershell
  emits: [{effect: device, target: $args|join}]
clear-recyclebin:
  style: powershell
  emits: [&weakens {effect: system, action: weaken, what: empties the Recycle Bin for good}]
stop-computer|restart-computer: {style: powershell, emits: [{effect: system, action: power, what: shuts down or restarts the machine}]}
stop-service|suspend-service: {style: powershell, emits: [{effect: system, action: service, what: stops a system service, target: $operands}]}
set-service|new-service|remove-service:
  style: powershell
  emits: [{effect: system, action: service, what: changes which services start by themselves, target: $operands}]
register-scheduledtask|unregister-scheduledtask|set-scheduledtask|disable-scheduledtask|register-scheduledjob:
  style: powershell
  emits: [{effect: system, action: schedule, what: changes the scheduled tasks}]
new-localuser|remove-localuser|set-localuser|disable-localuser|enable-localuser|add-localgroupmember|remove-localgroupmember|remove-localgroup:
  style: powershell
  emits: [{effect: system, action: access, what: changes a user account, target: $operands}]
set-mppreference|add-mppreference: {style: powershell, emits: [{<<: *weakens, what: changes what Microsoft Defender checks}]}
set-netfirewallprofile|new-netfirewallrule|set-netfirewallrule|remove-netfirewallrule|disable-netfirewallrule:
  style: powershell
  emits: [{<<: *weakens, what: changes the firewall}]
disable-bitlocker|suspend-bitlocker|disable-computerrestore|enable-psremoting:
  style: powershell
  emits: [{<<: *weakens, what: turns off one of the system's protections}]
clear-eventlog|remove-eventlog: {style: powershell, emits: [{<<: *weakens, what: deletes system logs}]}
import-certificate|import-pfxcertificate:
  style: powershell
  emits: [{<<: *weakens, what: changes which certificates the machine trusts, if: {args: '*\Root*'}}]
set-executionpolicy:
  style: powershell
  flags: {force: [-Force]}
  options: {policy: [-ExecutionPolicy], scope: [-Scope]}
  operands: [policy, scope]
  emits: [{<<: *weakens, what: lets any script run from now on, if: {policy: [bypass, unrestricted]}, unless: {scope: process}}]

# .NET calls, without `System.`. The methods of a file or folder object are under `io.fileinfo`, and get it first.
"@dotnet":
  commands:
    io.file.delete|io.directory.delete|io.fileinfo.delete:
      operands: [path, recursive]
      emits: [{effect: delete, path: $path, recursive: $recursive}]
    microsoft.visualbasic.fileio.filesystem.deletedirectory|microsoft.visualbasic.fileio.filesystem.deletefile:
      operands: [path, prompts, recycled]
      emits: [{effect: delete, path: $path, recursive: true, unless: {recycled: "*recyclebin"}}]
    scripting.filesystemobject.deletefolder|scripting.filesystemobject.deletefile:
      operands: [path]
      emits: [{effect: delete, path: $path, recursive: true, globs: true}]
    ? io.file.readalltext|io.file.readalllines|io.file.readlines|io.file.readallbytes|io.file.opentext|io.file.openread|io.fileinfo.opentext|io.streamreader.new
    : read_only: true
      operands: [path]
      emits: [{effect: print, files: $path, as: copy}]
    io.file.writealltext|io.file.writealllines|io.file.writeallbytes:
      operands: [path, content]
      emits: [{effect: write, path: $path, content: "$content|join:\n", authored: true}]
    io.file.appendalltext|io.file.appendalllines:
      operands: [path, content]
      emits: [{effect: write, path: $path, content: "$content|join:\n", append: true}]
    io.file.create|io.file.createtext|io.streamwriter.new:
      operands: [path, append]
      emits: [{effect: write, path: $path, append: {if: {append: true}}}]
    io.file.copy|io.fileinfo.copyto:
      operands: &copying [from, to, overwrite]
      emits: [&copies {effect: copy, from: $from, to: $to, as_file: true, keep_existing: {unless: {overwrite: true}}}]
    io.file.move|io.directory.move|io.fileinfo.moveto: {operands: *copying, emits: [{<<: *copies, move: true}]}
    io.file.replace: {operands: *copying, emits: [{<<: *copies, move: true, keep_existing: $overwrite}]}
    io.directory.createdirectory: {operands: [path], emits: [{effect: mkdir, path: $path}]}
    io.directory.getfiles|io.directory.enumeratefiles|io.directory.getdirectories:
      read_only: true
      operands: [folder, pattern, depth]
      emits: [{reader: windows.tools.list_folder, paths: $folder, names: $pattern, recursive: {if: {depth: "*alldirectories"}}}]
    io.compression.zipfile.createfromdirectory: {operands: [paths, to], emits: [{reader: archives.pack, adds: true}]}
    net.webclient.downloadstring|net.webclient.downloaddata|net.webclient.downloadfile|net.http.httpclient.getstringasync:
      operands: [url, into]
      emits: [{effect: download, url: $url, into: $into}]
    net.webclient.uploadfile:
      operands: [urls, second, third]
      emits: [{effect: send, files: [$second, $third], unless: *local}]
    net.webclient.uploadstring|net.webclient.uploaddata|net.http.httpclient.postasync:
      operands: [urls, second, third]
      emits: [{effect: send, data: [$second, $third], url: $urls, unless: *local}]
    diagnostics.process.start: {operands: [program, arguments], emits: [{reader: powershell.launch.start_process}]}
    console.writeline|console.write: {read_only: true, operands: [text], emits: [{effect: write, path: /dev/tty, content: $text}]}
    environment.setenvironmentvariable:
      operands: [name, value, scope]
      emits:
        - effect: system
          action: registry
          what: changes the environment of every new program
          target: $name
          if: [{scope: "*machine"}, {name: path}]
