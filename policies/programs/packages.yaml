# Package managers and build tools: the scripts and programs that they run, and what they publish.
# Rivals such as npm and pnpm are not aliases, so that a rule can tell them apart.
npm:
  style: gnu
  shortened: true
  flags: {help: [-h, -H, "-?", --usage], global: [-g, --global]}
  options: &npm_options
    chdir: [--prefix, -C]
    workspace: [-w, --workspace]
    registry: [--registry]
    other: [--loglevel, --tag, --otp, --access, --userconfig]
  commands:
    <<: &node_registry
      publish: &publishes
        emits: [&publish {effect: publish, action: publish, what: a package, target: $registry}]
      unpublish|deprecate: &withdraws
        emits: [&withdraw {effect: publish, action: withdraw, what: withdraws a published version, target: $registry}]
      dist-tag|dist-tags|tag add|set|rm|remove: &retags
        emits: [{<<: *withdraw, what: changes which version people install}]
      owner|author add|rm|remove: &hands_over
        emits: [&hand_over {<<: *withdraw, action: access, what: changes who may publish or see a package}]
      access set|grant|revoke|public|restricted: *hands_over
      token create|revoke|rm|delete|remove: *hands_over
      team create|destroy|add|rm|remove: *hands_over
      org set|add|rm|remove: *hands_over
      config|c get:
        read_only: true
        emits: [{effect: credential, what: a registry token, if: {operands: ["*authToken", "*_auth", "*password"]}}]
      config|c set:
        emits:
          - effect: system
            action: weaken
            what: turns off certificate checks for every install
            if: {operands: {all: ["*strict*ssl*", "*false"]}}
      ls|list|view|v|info|show|outdated|why|explain|search|s|se|whoami|root|bin|help: &looks {read_only: true}
      install|i|add: {}
      uninstall|remove|rm|r|un: {}
      update|up|upgrade: {}
    run|run-script|rum|urn:
      flags: {other: [--dry-run]}
      emits: [&script {reader: packages.run_script, manifest: package.json, script: $operands}]
    test|t|tst: {emits: [{<<: *script, script: [test, $operands]}]}
    start: &named_script {emits: [{<<: *script, script: [$command, $operands]}]}
    stop: *named_script
    restart: *named_script
    explore: {operands: [package, argv...], emits: [{effect: code, language: shell, text: $argv|join, cwd: "$package|prefix:node_modules/"}]}
    exec|x:
      options: {line: [-c, --call], other: [-p, --package]}
      emits: [{effect: exec, argv: $operands}, &line {effect: code, language: shell, text: $line}]
npx: &npx
  options: {line: [-c, --call], other: [-p, --package, --registry, -w, --workspace, --prefix]}
  operands: [argv...]
  emits: [&runs {effect: exec, argv: $argv}, *line]
bunx: *npx
pnpx: *npx
corepack: &wraps {operands: [argv...], emits: [*runs]}
pnpm:
  options: {chdir: [-C, --dir], workspace: [-F, --filter], registry: [--registry], other: [--reporter, --loglevel]}
  <<: &script_or_program
    operands: [argv...]
    emits: [&either {<<: *script, script: $argv, or_program: true}]
  commands:
    <<: *node_registry
    run|run-script: {operands: [argv...], emits: [{<<: *script, script: $argv}]}
    exec|dlx: &executes
      flags: {shell: [-c, --shell-mode]}
      options: {other: [-p, --package]}
      operands: [argv...]
      emits: [{<<: *runs, unless: {shell: true}}, {<<: *line, text: $argv|join, if: {shell: true}}]
    # These are its own commands, not the programs of the same name.
    env|patch|unlink|fetch: {}
yarn:
  options: {chdir: [--cwd], registry: [--registry]}
  <<: *script_or_program
  commands:
    <<: *node_registry
    run: *script_or_program
    exec|dlx: *executes
    workspace: {operands: [name, argv...], emits: [&yarn {effect: exec, argv: [yarn, $argv]}]}
    workspaces foreach: {options: {other: [--from, --include, --exclude, -j]}, operands: [argv...], emits: [*yarn]}
    workspaces run: *script_or_program
    npm: {commands: *node_registry}
    patch|unlink: {}
bun:
  language: javascript
  options: {chdir: [--cwd], workspace: [-F, --filter], registry: [--registry], source: [-e, --eval, -p, --print]}
  <<: &bun_runs
    operands: [argv...]
    emits:
      - {effect: code, language: javascript, text: $source}
      - {effect: exec, language: javascript, argv: $argv, if: &is_source {argv: ["*.js", "*.mjs", "*.cjs", "*.ts", "*.mts", "*.tsx"]}}
      - {<<: *either, unless: *is_source}
  commands:
    <<: *node_registry
    run: *bun_runs
    x: *executes
    exec: {emits: [{<<: *line, text: $operands}]}
    test|build|pm|patch|unlink: {}
npm-run-all|run-s|run-p:
  emits: [{<<: *line, text: "$operands|prefix:npm run "}]
lerna:
  options: {registry: [--registry], other: [--scope]}
  commands: {publish: *publishes, exec: *wraps}
changeset|@changesets/cli|nx|rush|jsr|vsce|ovsx|clawhub|dart|flutter|wally|shards:
  options: {registry: [--registry]}
  commands:
    publish: *publishes
    unpublish: *withdraws
    pub publish: {flags: {dry_run: [-n]}, <<: *publishes}
    release: {flags: {dry_run: [-d, --skip-publish]}, <<: *publishes, commands: {version|changelog|plan: {}}}
semantic-release|release-it|np|cargo-release|clean-publish:
  flags: {dry_run: [-d, --noop, --preview, --no-publish, --print, --release-version, --changelog, --version], help: [-h]}
  emits: [&release {effect: publish, action: publish, what: a release}]
  commands: {changelog|generate-config: {}}
goreleaser:
  flags: {dry_run: [--snapshot, --skip-publish, --version]}
  options: {skip: [--skip]}
  emits: [{<<: *release, unless: [{skip: "*publish*"}, {operands: true}]}]
  commands: {release|publish: {emits: [{<<: *release, unless: {skip: "*publish*"}}]}, check|build|init|healthcheck: {}}

pip:
  commands:
    install: {}
    list|show|freeze|check|index|inspect|debug|help: *looks
    config set:
      emits: [{effect: system, action: weaken, what: turns off certificate checks for a package index, if: {operands: "*trusted-host"}}]
uv:
  flags: {help: [-h]}
  options:
    chdir: [--directory]
    registry: [--publish-url]
    other: &uv_options [--project, -p, --python, --with, -w, --with-requirements, --with-editable, --from, --extra, --group,
      --only-group, --no-group, --package, --env-file, --index, --index-url, --default-index, --cache-dir, --config-file]
  commands:
    run:
      flags: {module: [-m, --module]}
      operands: [argv...]
      emits:
        - {effect: exec, argv: [python, -m, $argv], if: {module: true}}
        - {reader: packages.run_python, unless: {module: true}}
    tool run: *wraps
    publish: *publishes
    venv:
      flags: {clear: [-c, --clear]}
      emits: [{effect: delete, path: "$operands|or:.venv", recursive: true, if: {clear: true}}]
    build:
      flags: {clear: [--clear]}
      options: {emptied: [-o, --out-dir]}
      emits: [{effect: delete, path: $emptied, recursive: true, if: {clear: true}}]
    pip list|show|freeze|check|tree: *looks
    auth token: {emits: [{effect: credential, what: a registry token}]}
uvx: {options: {other: *uv_options}, <<: *wraps}
pipx:
  commands:
    run: {options: {other: [--spec, --python, --index-url, --pip-args]}, operands: [argv...], emits: [{reader: packages.run_python}]}
    list: *looks
poetry:
  options: {chdir: [-C, --directory], registry: [-r, --repository], other: [-P, --project]}
  commands: {run: *wraps, publish: *publishes, show|check|search: *looks}
setup.py:
  options: {registry: [-r, --repository]}
  emits: [{<<: *publish, if: {operands: [upload, register]}}]
twine:
  flags: {help: [-h]}
  options: {registry: [--repository-url, -r, --repository], password: [-p, --password]}
  always: [{effect: secret, content: $password, if: {password: true}}]
  commands: {upload|register: *publishes, check: *looks}
flit|maturin|anaconda|devpi|conan|luarocks|cabal|stack|ansible-galaxy|snapcraft|choco|nuget|wapm|tfx:
  options: {registry: [--repository-url, --repository, --source, -Source]}
  commands:
    publish|upload|push: *publishes
    collection|extension publish: *publishes
    delete: *withdraws
hf|huggingface-cli:
  guess_verbs: true
  commands:
    upload|upload-large-folder: {emits: [{<<: *release, what: files to a model hub}, {effect: send, files: $path}], operands: [repository, path]}
    repo|repos|repo-files delete: {emits: [{effect: publish, action: withdraw, what: deletes from a model hub}]}

cargo:
  flags: {help: [-h]}
  options: {chdir: [-C], registry: [--registry, --index], other: [--config, -Z]}
  commands:
    +*: {operands: [argv...], emits: [{effect: exec, argv: [cargo, $argv]}]}
    sqlx: {operands: [argv...], emits: [{effect: exec, argv: [sqlx, $argv]}]}
    publish: {flags: {dry_run: [-n]}, <<: *publishes}
    clean: {flags: {dry_run: [-n]}, options: {emptied: [--target-dir]}, emits: [{effect: delete, path: $emptied, recursive: true}]}
    login: {emits: [{effect: secret, content: [$operands, $stdin]}]}
    workspaces|ws publish: *publishes
    yank: {flags: {undo: [--undo]}, emits: [{<<: *withdraw, unless: {undo: true}}]}
    owner: &owner {options: {change: [-a, --add, -r, --remove]}, emits: [{<<: *hand_over, if: {change: true}}]}
    release: {flags: {execute: [-x, --execute]}, emits: [{<<: *publish, if: {execute: true}, unless: {args: --no-publish}}]}
    tree|metadata|search|info|version: *looks
gem:
  style: gnu
  shortened: true
  flags: {help: [-h]}
  options: {registry: [--host]}
  commands: {push: *publishes, yank: *withdraws, owner: *owner, list|search|info|which|contents: *looks}
pod:
  commands:
    trunk|repo push: {emits: [*release]}
    trunk delete|deprecate: {emits: [{effect: publish, action: withdraw, what: withdraws a published version}]}
composer:
  options: {chdir: [-d, --working-dir]}
  operands: [argv...]
  emits: [&composer_script {reader: packages.run_script, manifest: composer.json, script: $argv}]
  commands:
    run-script|run: {operands: [argv...], emits: [*composer_script]}
    exec: *wraps
    show|outdated|why|validate: *looks
mvn|mvnw|mvnd:
  options: {property: [-D, --define], other: [-pl, --projects, -P, -f, -s, -T]}
  emits:
    - effect: publish
      action: publish
      what: artifacts
      target: "$property|with:://"
      if: {operands: [deploy, "deploy:*", "*:deploy", "release:perform", "*:release", "*:publish", "jib:build"]}
      unless: {property: [dryRun, dryRun=true, maven.deploy.skip, maven.deploy.skip=true]}
    - &drops_schema
      effect: database
      action: wipe
      what: drops everything in the schema
      if: {operands: ["*flyway*clean", "*liquibase*dropAll", dropAll]}
gradle|gradlew:
  flags: {dry_run: [-m]}
  options: {other: [-x, --exclude-task, -p, --project-dir, -P, -D, --tests, --task, --group]}
  emits:
    - <<: *release
      what: artifacts
      if: {operands: ["publish*", "*:publish*", "*uploadArchives", "*artifactoryPublish", "*Release*Repositor*", jib, "*:jib", "!*Local*", "!*publish*:*"]}
    - *drops_schema
sbt|lein:
  emits: [{<<: *release, what: artifacts, if: {operands: [publish, +publish, "*/publish", "*publishSigned", "sona*Release", ci-release, deploy]}}]
dotnet:
  flags: {help: [-h]}
  commands:
    nuget: {options: {registry: [-s, --source]}, commands: {push: *publishes, delete: *withdraws}}
    ef: {operands: [argv...], emits: [{effect: exec, argv: [dotnet-ef, $argv]}]}
    user-secrets list: {emits: [{effect: credential, what: the project's stored secrets}]}
dotnet-ef:
  flags: {help: [-h]}
  commands:
    database drop: {emits: [{effect: database, action: wipe, what: drops the database}]}
    database update: {emits: [{effect: database, action: wipe, what: reverts every migration, if: {operands: "0"}}]}
fastlane|eas|eas-cli:
  guess_verbs: true
  commands: {submit|deliver|supply|upload_to_*: {emits: [{<<: *release, what: an app to its store}]}}

make|gmake:
  flags: {dry_run: [-n, --just-print, --recon, -q, --question, -v, --version], help: [-h]}
  options: {chdir: [-C, --directory], file: [-f, --file, --makefile], other: [-I, -o, -W]}
  attached: {jobs: [-j, --jobs, -l]}
  operands: [goals...]
  emits: [{reader: recipes.make, defaults: [GNUmakefile, makefile, Makefile]}]
just:
  flags: {dry_run: [-n, -l, --list, -s, --show, --summary, --dump, --evaluate, --variables, --fmt, --init, -V, --version], help: [-h]}
  options: {chdir: [-d, --working-directory], file: [-f, --justfile]}
  operands: [argv...]
  emits: [{reader: recipes.just, defaults: [justfile, Justfile, .justfile]}]
