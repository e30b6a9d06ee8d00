# What library calls do. Each command is a dotted name, with the calls in between left out, and `*` is a wildcard.
#   operands   name the arguments. `self` is the object; `[value]` needs no call; `[environment]` is that mapping.
#   options    name the keyword arguments, or the keys of a final object.
#   read_only  marks a helper: a script that names nothing but helpers is not parsed.
# A `reader` gets the named arguments with the emit's own fields, and returns what the call is worth.
# `pathlib.*` are the methods of paths, `file.*` those of a file that is open for writing, `value.*` those of text.

# For every language.
"@code":
  commands:
    qx: &captures {operands: [line], emits: [{reader: languages.code.system.start_process, captured: true}]}
    eval: &evaluates {operands: [source], emits: [{reader: languages.code.system.evaluate}]}
    file.write|file.writelines|file.end|file.puts: &writes_to_self
      read_only: true
      operands: [self, content]
      emits: [{reader: languages.code.disk.write_stream}]
    ? "*.execute|*.executescript|*.executemany|*.exec_driver_sql|*.execute_sql|*.query|*.exec|*.sql|*.raw|*.prepare|*.unsafe|*.$executeRaw|*.$executeRawUnsafe|*.$queryRawUnsafe"
    : &sql {operands: [self, sql], emits: [{reader: languages.code.system.run_sql}]}
    "*.flushall|*.flushdb|*.flushAll|*.flushDb":
      emits: [{reader: languages.code.system.remove_data, what: deletes every key in Redis}]
    "*.dropDatabase|*.drop_database|*.drop_collection|*.dropCollection|*.dropAllUsers":
      operands: [self]
      emits: [{reader: languages.code.system.remove_data, what: drops a database or a collection}]
    "*.deleteMany|*.delete_many": &empties
      operands: [self, filter]
      emits: [{reader: languages.code.system.remove_data, what: deletes every record of a collection}]
    "*.updateMany|*.update_many":
      operands: [self, filter]
      emits: [{reader: languages.code.system.remove_data, what: overwrites every record of a collection}]

"@python":
  commands:
    # Paths
    pathlib.Path|pathlib.PurePath|pathlib.PosixPath|os.path.join|os.path.normpath|os.fspath: &joins
      read_only: true
      operands: [parts...]
      emits: [{reader: languages.code.disk.make_path}]
    pathlib.joinpath: {<<: *joins, operands: [self, parts...]}
    pathlib.expanduser: {<<: *joins, operands: [self], emits: &from_home [{reader: languages.code.disk.make_path, steps: [home]}]}
    os.path.expanduser: {<<: *joins, emits: *from_home}
    os.path.expandvars: {<<: *joins, emits: [{reader: languages.code.disk.make_path, steps: [variables]}]}
    pathlib.Path.home: &home {read_only: true, emits: [{reader: languages.code.disk.make_path, start: "~", steps: [home]}]}
    os.path.abspath|os.path.realpath|os.getcwd|pathlib.Path.cwd: &absolute
      <<: *joins
      emits: [{reader: languages.code.disk.make_path, steps: [absolute]}]
    os.path.dirname: &parent {<<: *joins, emits: [{reader: languages.code.disk.make_path, steps: [parent]}]}
    os.path.basename: &name {<<: *joins, emits: [{reader: languages.code.disk.make_path, steps: [name]}]}
    pathlib.with_name|pathlib.with_suffix: {read_only: true, operands: [self, new], emits: [{reader: languages.code.disk.rename_path}]}
    __file__: &script {read_only: true, operands: [value], emits: [{reader: languages.code.disk.script_path}]}
    __name__: &main {read_only: true, operands: [value], emits: [{reader: languages.code.system.constant, is: __main__}]}
    tempfile.mkdtemp|tempfile.mktemp|tempfile.TemporaryDirectory|tempfile.NamedTemporaryFile|tempfile.TemporaryFile: &temporary
      read_only: true
      emits: [{reader: languages.code.disk.temporary_path}]
    tempfile.mkstemp: {read_only: true, emits: [{reader: languages.code.disk.temporary_path, with_descriptor: true}]}
    tempfile.gettempdir: &tmp {read_only: true, emits: [{reader: languages.code.system.constant, is: /tmp}]}
    os.chdir|contextlib.chdir: &chdir {read_only: true, operands: [path], emits: [{reader: languages.code.disk.change_folder}]}
    os.path.exists|os.path.lexists: &exists {read_only: true, operands: [path], emits: [{reader: languages.code.disk.exists}]}
    os.path.isfile: &is_file {<<: *exists, emits: [{reader: languages.code.disk.exists, kind: file}]}
    os.path.isdir: &is_folder {<<: *exists, emits: [{reader: languages.code.disk.exists, kind: folder}]}
    pathlib.exists: {<<: *exists, operands: [self]}
    pathlib.is_file: {<<: *is_file, operands: [self]}
    pathlib.is_dir: {<<: *is_folder, operands: [self]}
    os.listdir: &lists {read_only: true, operands: [path], emits: [{reader: languages.code.disk.list_folder, names: true}]}
    os.scandir: &scans {<<: *lists, emits: [{reader: languages.code.disk.list_folder}]}
    pathlib.iterdir: {<<: *scans, operands: [self]}
    os.walk: {<<: *lists, emits: [{reader: languages.code.disk.walk}]}
    glob.glob|glob.iglob: &globs {read_only: true, operands: [pattern], emits: [{reader: languages.code.disk.match_paths}]}
    pathlib.glob: {<<: *globs, operands: [self, pattern]}
    pathlib.rglob: {<<: *globs, operands: [self, pattern], emits: [{reader: languages.code.disk.match_paths, below: "**/"}]}

    # Files
    open|io.open|codecs.open|builtins.open|gzip.open|aiofiles.open: &opens
      operands: [path, mode]
      options: {path: [file]}
      emits: [{reader: languages.code.disk.open_file}]
    pathlib.open: {<<: *opens, operands: [self, mode]}
    pathlib.read_text|pathlib.read_bytes: {operands: [self], emits: &read [{reader: languages.code.disk.read_file}]}
    dotenv.dotenv_values: {operands: [path], emits: [{reader: languages.code.system.load_settings}]}
    pathlib.write_text|pathlib.write_bytes: {operands: [self, content], emits: &write [{reader: languages.code.disk.write_file}]}
    pathlib.write: *writes_to_self
    os.truncate: &truncates {operands: [path], emits: [{effect: write, path: $path, content: ""}]}
    os.remove|os.unlink: &unlinks {operands: [path], emits: [{reader: languages.code.disk.remove}]}
    pathlib.unlink: {<<: *unlinks, operands: [self]}
    shutil.rmtree|distutils.dir_util.remove_tree: &removes_tree {operands: [path], emits: [{reader: languages.code.disk.remove, tree: true}]}
    os.makedirs|os.mkdir: &makes {read_only: true, operands: [path], emits: [{effect: mkdir, path: $path}]}
    shutil.copy|shutil.copy2|shutil.copyfile: &copies
      operands: [src, dst]
      emits: [{effect: copy, from: $src, to: $dst}]
    shutil.copytree: {operands: [src, dst], emits: [{effect: copy, from: $src, to: $dst, as_file: true}]}
    shutil.move|os.rename|os.replace: &moves {operands: [src, dst], emits: [{effect: copy, from: $src, to: $dst, move: true}]}
    pathlib.rename|pathlib.replace: {operands: [self, dst], emits: [{effect: copy, from: $self, to: $dst, move: true}]}
    os.chmod: &chmod {operands: [path, mode], emits: [{reader: languages.code.disk.change_mode}]}
    pathlib.chmod: {<<: *chmod, operands: [self, mode]}

    # Output and the environment
    print|pprint.pprint|pprint.pp|rich.print|click.echo|sys.stdout.write|sys.stderr.write|logging.*info|logging.*warning|logging.*error: &prints
      read_only: true
      operands: [content...]
      emits: [{reader: languages.code.disk.write_stream, end: "\n"}]
    json.dump|yaml.dump|yaml.safe_dump|toml.dump|tomli_w.dump|pickle.dump|shutil.copyfileobj:
      read_only: true
      operands: [content, file]
      options: {file: [fp, stream]}
      emits: [{reader: languages.code.disk.dump}]
    os.environ: &environment {operands: [environment]}
    os.getenv|os.environ.get|os.environ.pop: &variable {operands: [name], emits: [{reader: languages.code.system.variable}]}
    os.environ.copy|os.environ.values: {emits: [{reader: languages.code.system.environment}]}
    os.environ.items: {emits: &pairs [{reader: languages.code.system.pairs}]}
    keyring.get_password: {emits: [{effect: credential, what: a password from the keyring}]}
    boto3.*get_secret_value: {emits: [{effect: credential, what: a secret from AWS Secrets Manager}]}
    sys.stdin: &stdin {operands: [value], emits: [{reader: languages.code.system.standard_input}]}
    sys.argv: &argv {read_only: true, operands: [value], emits: [{reader: languages.code.system.command_line}]}
    argparse.*.add_argument: {read_only: true, emits: [{reader: languages.code.system.add_option}]}
    argparse.*.parse_args: {read_only: true, emits: [{reader: languages.code.system.parse_options}]}
    sys.exit|exit|quit: &exits {read_only: true, emits: [{reader: languages.code.system.leave}]}

    # Helpers that hand a value on
    list|tuple|set|sorted|reversed: {read_only: true, emits: [{reader: languages.code.system.listed}]}
    any: {read_only: true, emits: [{reader: languages.code.system.combined, deciding: true}]}
    all: {read_only: true, emits: [{reader: languages.code.system.combined, deciding: false}]}
    re.search: {read_only: true, operands: [pattern, text], emits: &searches [{reader: languages.code.system.matches_regex}]}
    re.match|re.fullmatch: {read_only: true, operands: [pattern, text], emits: &anchored [{reader: languages.code.system.matches_regex, anchor: ^}]}
    re.compile.search: &tests {read_only: true, operands: [self, text], emits: *searches}
    re.compile.match|re.compile.fullmatch: {<<: *tests, emits: *anchored}
    fnmatch.fnmatch: {read_only: true, operands: [text, pattern], emits: [{reader: languages.code.system.matches_glob}]}
    os.path.splitext: {read_only: true, operands: [path], emits: [{reader: languages.code.disk.split_extension}]}
    str|dict|repr|bytes|compile|textwrap.dedent|tqdm.tqdm|json.dumps|sqlalchemy.text: &same
      read_only: true
      emits: [{reader: languages.code.system.same}]
    ? json.load|json.loads|yaml.load|yaml.safe_load|tomllib.load|tomllib.loads|base64.b64encode|base64.urlsafe_b64encode|urllib.parse.quote|urllib.parse.urlencode
    : &encodes {read_only: true, emits: [{reader: languages.code.system.encoded}]}
    base64.b64decode: &decodes {read_only: true, operands: [data], emits: [{reader: languages.code.system.decoded}]}
    len: {read_only: true, emits: [{reader: languages.code.system.length}]}
    enumerate: {read_only: true, emits: [{reader: languages.code.system.numbered}]}
    shlex.split: {read_only: true, operands: [line], emits: [{reader: languages.code.system.words}]}
    shlex.quote: *same
    __import__|importlib.import_module: &requires {read_only: true, operands: [name], emits: [{reader: languages.code.system.load_library}]}
    getattr: {read_only: true, operands: [owner, name], emits: [{reader: languages.code.system.get_attribute}]}
    map: {read_only: true, operands: [function, each], emits: &calls_back [{reader: languages.code.system.call_back}]}
    atexit.register|concurrent.*.submit|asyncio.to_thread|typer.run: &calls {read_only: true, operands: [function, arguments...], emits: *calls_back}
    threading.Thread|multiprocessing.Process: {read_only: true, options: {function: [target], arguments: [args]}, emits: *calls_back}

    # Programs and code
    subprocess.run|subprocess.call|subprocess.check_call|subprocess.Popen|os.system|asyncio.create_subprocess_shell|pexpect.spawn: &starts
      operands: [line]
      options: {line: [args], captured: [capture_output, stdout]}
      emits: [{reader: languages.code.system.start_process}]
    subprocess.check_output|subprocess.getoutput|subprocess.getstatusoutput|os.popen|pexpect.run: *captures
    asyncio.create_subprocess_exec: {<<: *starts, operands: [line, more...]}
    os.execvp|os.execv: {<<: *starts, operands: [program, line]}
    os.execlp|os.execl: {<<: *starts, operands: [program, line, more...]}
    exec: *evaluates
    runpy.run_path: {operands: [path], emits: [{effect: exec, language: python, argv: $path}]}
    django.core.management.call_command: {operands: [words...], emits: [{effect: exec, argv: [django-admin, $words]}]}
    hermes_tools.terminal: {<<: *captures, options: {line: [command], cwd: [workdir]}}
    hermes_tools.read_file: {operands: [path], emits: *read}
    hermes_tools.write_file: {operands: [path, content], emits: *write}

    # The network, databases and clouds
    ? requests.*get|requests.*post|requests.*put|requests.*patch|requests.*delete|httpx.*get|httpx.*post|httpx.*put|httpx.*patch|httpx.*delete|urllib.request.urlopen|urllib.request.Request|urllib2.urlopen
    : &requests
      operands: [url, data]
      options: {data: [json, content, body], upload: [files]}
      emits: [{reader: languages.code.system.request}]
    requests.*request|httpx.*request: {<<: *requests, operands: [method, url]}
    urllib.request.urlretrieve: {<<: *requests, operands: [url, into]}
    http.server.test: {emits: [{effect: send, files: .}]}
    socket.*.send|socket.*.sendall: {operands: [data], emits: [{effect: send, data: $data}]}
    sqlite3.*.execute|sqlite3.*.executescript|aiosqlite.*.execute: &sqlite
      operands: [self, sql]
      emits: [{reader: languages.code.system.run_sql, dialect: sqlite}]
    duckdb.*execute|duckdb.*sql|duckdb.*query:
      operands: [self, sql]
      emits: [{reader: languages.code.system.run_sql, dialect: sqlite, default: ":memory:"}]
    git.*.git.*: {operands: [words...], emits: [{effect: exec, argv: [git, "$command|split:.|last", $words]}]}
    pymongo.*.drop: &drops {operands: [self], emits: [{reader: languages.code.system.remove_data, what: drops a collection}]}
    ? boto3.*.delete_bucket|boto3.*.delete_objects|boto3.*.Bucket.delete|boto3.*.objects.*delete|boto3.*.object_versions.*delete|boto3.*.delete_table|boto3.*.Table.delete|boto3.*.delete_db_*|boto3.*.terminate*|boto3.*.delete_stack|boto3.*.delete_volume|boto3.*.delete_snapshot|boto3.*.delete_cluster|boto3.*.delete_function|boto3.*.delete_secret|boto3.*.delete_user|boto3.*.delete_role|boto3.*.delete_hosted_zone|boto3.*.delete_repository|boto3.*.delete_file_system|boto3.*.delete_queue|boto3.*.purge_queue|boto3.*.schedule_key_deletion
    : &aws {emits: [{effect: infra, action: delete, what: deletes resources in AWS}]}
    "*.drop_all|*.drop_tables":
      emits: [{reader: languages.code.system.remove_data, what: drops every table of the models}]
    "*.objects.all.delete|*.query.delete":
      emits: [{reader: languages.code.system.remove_data, what: deletes every row of a model}]
    ? google.cloud.*.delete|google.cloud.*.delete_dataset|google.cloud.*.delete_table|google.cloud.*.delete_blobs|azure.*.begin_delete|azure.*.delete_container|kubernetes.*.delete_namespace|kubernetes.*.delete_persistent_volume|kubernetes.*.delete_namespaced_persistent_volume_claim
    : {emits: [{effect: infra, action: delete, what: deletes cloud resources}]}
    github.*.get_repo.delete|gitlab.*.projects.delete|huggingface_hub.*delete_repo:
      emits: [{effect: forge, action: delete-repository, what: deletes a repository}]

"@javascript":
  commands:
    require|import|module.createRequire: *requires
    fs.promises|fs-extra|graceful-fs|fs.default: {read_only: true, operands: [value], emits: [{reader: languages.code.system.load_library, name: fs}]}
    path.join|path.posix.join: {<<: *joins, emits: [{reader: languages.code.disk.make_path, steps: [append]}]}
    path.normalize: *joins
    path.resolve|process.cwd|Deno.cwd|url.fileURLToPath: *absolute
    path.dirname: *parent
    path.basename: *name
    path.extname: {read_only: true, operands: [path], emits: [{reader: languages.code.disk.split_extension, only_extension: true}]}
    os.homedir: *home
    os.tmpdir: *tmp
    __name__: *main
    __filename|import.meta.url|import.meta.filename: *script
    __dirname|import.meta.dirname|import.meta.dir: &script_folder
      <<: *script
      emits: [{reader: languages.code.disk.script_path, folder: true}]
    fs.mkdtemp|fs.mkdtempSync|Deno.makeTempDir|Deno.makeTempFile: *temporary
    process.chdir|Deno.chdir: *chdir
    fs.existsSync|fs.pathExistsSync: *exists
    fs.readdir|fs.readdirSync: *lists
    glob.sync|glob.glob|glob.globSync|fs.globSync|fast-glob.sync: *globs

    fs.readFile|fs.readFileSync|fs.createReadStream|fs.readJsonSync|Deno.readTextFile|Deno.readTextFileSync|Bun.file: &reads
      operands: [path]
      emits: *read
    fs.writeFile|fs.writeFileSync|fs.outputFile|fs.outputFileSync|Deno.writeTextFile|Deno.writeTextFileSync|Bun.write: &writes
      operands: [path, content]
      options: {flag: [flag]}
      emits: *write
    fs.appendFile|fs.appendFileSync: {<<: *writes, emits: [{reader: languages.code.disk.write_file, flag: a}]}
    fs.openSync|fs.open: *opens
    fs.createWriteStream: {operands: [path], options: {mode: [flags]}, emits: [{reader: languages.code.disk.open_file, default: w}]}
    fs.truncate|fs.truncateSync: *truncates
    fs.unlink|fs.unlinkSync|fs.rm|fs.rmSync|fs.rmdir|fs.rmdirSync|Deno.remove|Deno.removeSync:
      <<: *unlinks
      options: {recursive: [recursive]}
    fs.remove|fs.removeSync|fs.emptyDir|fs.emptyDirSync|rimraf|rimraf.sync|rimraf.rimraf|rimraf.rimrafSync|del.deleteSync|del.deleteAsync: *removes_tree
    fs.mkdir|fs.mkdirSync: *makes
    fs.copyFile|fs.copyFileSync|fs.cp|fs.cpSync|fs.copy|fs.copySync:
      operands: [src, dst]
      options: {replaces: [force, overwrite]}
      emits: [{reader: languages.code.disk.copy_as}]
    fs.rename|fs.renameSync|fs.move|fs.moveSync: *moves
    fs.chmod|fs.chmodSync: *chmod
    shelljs.rm: {operands: [words...], emits: [{effect: exec, argv: [rm, $words]}]}

    console.log|console.error|console.info|console.warn|console.dir|console.table|process.stdout.write|process.stderr.write: *prints
    process.env|Bun.env|import.meta.env: *environment
    Deno.env.get: *variable
    Deno.env.toObject: {emits: [{effect: env}]}
    dotenv.config: {emits: [{reader: languages.code.system.load_settings, within: parsed}], options: {path: [path]}}
    Object.entries: {read_only: true, emits: *pairs}
    process.stdin: *stdin
    process.argv: {<<: *argv, emits: [{reader: languages.code.system.command_line, before: [node]}]}
    process.exit|Deno.exit: *exits
    String|Array.from|JSON.stringify|Object.values|Promise.all|Promise.resolve|util.promisify|util.inspect|Buffer.from|sql: *same
    JSON.parse|btoa|encodeURIComponent|dotenv.parse: *encodes
    atob: *decodes
    RegExp.test|RegExp.exec: *tests
    "*.then": {read_only: true, operands: [self, function], emits: [{reader: languages.code.system.resolve_promise}]}
    setTimeout|setImmediate|process.nextTick|Promise|*.finally|*.forEach|*.transaction|*.$transaction|*.serialize: *calls

    child_process.exec|child_process.execSync|shelljs.exec|execa.execaCommand|execa.execaCommandSync|$|zx.$|bun.$|Bun.$:
      <<: *captures
      options: {cwd: [cwd]}
    ? child_process.spawn|child_process.spawnSync|child_process.execFile|child_process.execFileSync|execa|execa.execa|execa.execaSync|Bun.spawn|Bun.spawnSync|Deno.Command
    : {<<: *captures, operands: [line, more...], options: {more: [args]}}
    Function|vm.runInThisContext|vm.runInNewContext: *evaluates
    fetch|https.get|http.get|axios.get|got|undici.fetch: {<<: *requests, operands: [url]}
    axios.post|axios.put|axios.patch|axios.delete: {operands: [url, data], emits: [{reader: languages.code.system.request}]}

    "*sqlite*.run|*sqlite*.exec|*sqlite*.prepare|*sqlite*.query": *sqlite
    db.*runCommand|db.*adminCommand:
      operands: [request]
      emits:
        - {effect: database, action: drop, what: drops a database or a collection, if: {request: ['{"drop":*', '{"dropDatabase":*', '{"dropAll*']}}
        - {effect: database, action: wipe, what: deletes every record of a collection, if: {request: '{"delete":*"q": {}*'}}
    db.*.aggregate:
      operands: [stages]
      emits: [{effect: database, action: wipe, what: replaces a collection with the result of a query, if: {stages: '{"$out":*'}}]
    db.*.renameCollection:
      operands: [name, replaces]
      emits: [{effect: database, action: drop, what: replaces a collection with another, if: {replaces: true}}]
    db.*.bulkWrite:
      operands: [changes]
      emits: [{effect: database, action: wipe, what: deletes every record of a collection, if: {changes: '{"deleteMany": {"filter": {}}*'}}]
    db.*shutdownServer: {emits: [{effect: infra, action: stop, what: shuts down a database server}]}
    db.*.drop|*.collection.drop|*.getCollection.drop: *drops
    db.*.remove: *empties
    "*.dropTable|*.dropTableIfExists|*.dropAllTables|*.dropSchema":
      emits: [{reader: languages.code.system.remove_data, what: drops tables}]
    sequelize.*sync|*.sequelize.sync:
      options: {force: [force]}
      emits: [{effect: database, action: wipe, what: drops and recreates every table, if: {force: true}}]
    "*.DeleteBucketCommand|*.DeleteObjectsCommand|*.DeleteTableCommand|*.TerminateInstancesCommand|*.DeleteDBInstanceCommand|*.DeleteStackCommand|*.deleteBucket|*.terminateInstances": *aws

"@ruby":
  commands:
    system|exec|spawn|Kernel.system: &system {<<: *starts, operands: [line, more...]}
    IO.popen|Open3.capture2|Open3.capture3: *captures
    puts|print|p|pp: *prints
    ENV: *environment
    ENV.fetch: *variable
    ENV.to_h|ENV.inspect: {emits: [{reader: languages.code.system.environment}]}
    File.join: *joins
    File.expand_path: {<<: *joins, emits: *from_home}
    Dir.home: *home
    Dir.pwd: *absolute
    Dir.glob: *globs
    Dir.mktmpdir: *temporary
    File.read|File.readlines|IO.read: *reads
    File.write|IO.write: *writes
    File.open: *opens
    File.delete|File.unlink|FileUtils.rm|FileUtils.rm_f: &unlinks_all {<<: *unlinks, operands: [paths...]}
    FileUtils.rm_rf|FileUtils.rm_r|FileUtils.remove_dir|FileUtils.remove_entry|FileUtils.rmtree: *removes_tree
    FileUtils.cp|FileUtils.cp_r: *copies
    FileUtils.mv|File.rename: *moves
    Net.HTTP.get|URI.open: *requests
    "*.where.delete_all|*.where.destroy_all|*.where.update_all": {read_only: true}
    "*.delete_all|*.destroy_all|*.update_all|*.drop_table|*.truncate_tables":
      emits: [{reader: languages.code.system.remove_data, what: deletes or overwrites every row of a model}]

"@perl":
  commands:
    system|exec: *system
    print|say|printf: *prints
    $ENV: *environment
    glob: *globs
    unlink: *unlinks_all
    rmtree|remove_tree|File.Path.rmtree|File.Path.remove_tree: *removes_tree
    rename: *moves
    open:
      operands: [handle, mode, path]
      emits: [{effect: write, path: ["$mode|after:>|split", $path], if: {mode: [">*", "!>>*", "!>&*"]}}]
    "*.do": *sql

"@php":
  commands:
    system|passthru: *starts
    exec|shell_exec|popen: *captures
    echo|print|print_r|var_dump: *prints
    getenv: *variable
    glob: *globs
    array_map: {read_only: true, operands: [function, each], emits: *calls_back}
    file_get_contents: *reads
    readfile: {operands: [path], emits: [{reader: languages.code.disk.print_file}]}
    file_put_contents: *writes
    fopen: *opens
    unlink: *unlinks
    rename: *moves
    copy: *copies
    DB.statement|DB.unprepared|DB.delete|DB.update: *sql
    "*.truncate|Schema.drop|Schema.dropIfExists|Schema.dropAllTables|DB.table.delete":
      emits: [{reader: languages.code.system.remove_data, what: empties or drops a table}]
