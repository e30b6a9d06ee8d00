# Hosting services. Most put the verb after a noun, so `always` looks for it anywhere.
fly|flyctl:
  guess_verbs: true
  flags: {help: [-h]}
  options: {other: [-a, --app, -c, --config, -o, --org]}
  always:
    - &delete
      effect: infra
      action: delete
      what: deletes hosted resources or their settings
      target: $operands
      if: {operands: [destroy, delete, rm, remove, unset, del]}
      unless: {operands: [help, cache]}
  commands:
    scale count: {emits: [&stop {effect: infra, action: stop, what: takes an app offline, if: {operands: ["0", "*=0"]}}]}
    auth token: &reveals {emits: [&reveal {effect: credential, what: an access token}]}
    tokens create: *reveals
    ssh console: {options: {line: [-C, --command]}, emits: [{effect: code, language: shell, text: $line, host: container fly}]}
    status|logs|version|doctor: &looks {read_only: true}
heroku:
  guess_verbs: true
  flags: {help: [-h]}
  options: {other: [-a, --app, -r, --remote, --confirm]}
  commands:
    run|run:detached|ps:exec:
      options: {other: [-s, --size, -e, --env]}
      operands: [argv...]
      emits: [{effect: code, language: shell, text: $argv|join, host: container heroku}]
    config: {read_only: true, emits: [&variables {effect: credential, what: the app's secret variables}]}
    config:get: {read_only: true, emits: [{<<: *variables, if: {operands: ["*KEY*", "*SECRET*", "*TOKEN*", "*PASS*", "*_URL"]}}]}
    auth:token|pg:credentials:url|redis:credentials|authorizations:create: *reveals
    pg:reset|pg:backups:restore|pg:copy|pg:push: {emits: [{effect: database, action: wipe, what: replaces all data in a hosted database}]}
    pg:psql|psql:
      options: {line: [-c, --command], file: [-f, --file]}
      emits: [&sql {effect: code, language: sql, text: [$line, $stdin], file: $file}]
    ps:scale|scale: {emits: [*stop]}
    maintenance:on: {emits: [{<<: *stop, if: {}}]}
    destroy|*:destroy|*:delete|config:unset|addons:remove|addons:detach|domains:remove|domains:clear|access:remove: &deletes
      emits: [{<<: *delete, if: {}}]
    logs|ps|apps|releases|addons|status|*:info: *looks
vercel|vc:
  flags: {help: [-h], production: [--prod, --production]}
  options: {target: [--target], other: [-t, --token, -S, --scope, --cwd]}
  always: [*delete]
  emits: [&deploy {effect: infra, action: deploy, what: deploys to production, if: [{production: true}, {target: production}]}]
  commands:
    deploy: {emits: [*deploy]}
    build|pull|dev|env|link: {}
    env add|update: &stores_secret {emits: [{effect: secret, content: $stdin}]}
    ls|list|logs|inspect|whoami: *looks
netlify|netlify-cli|ntl:
  guess_verbs: true
  flags: {help: [-h]}
  commands:
    deploy: {emits: [{<<: *deploy, if: {args: [-p, --prod, --prod-if-unlocked]}}]}
    "*:delete|env:unset|env:remove": *deletes
    api: {emits: [{<<: *delete, if: {operands: delete*}}]}
    env:get: {emits: [*variables]}
    env:list: {emits: [{<<: *variables, if: {args: [--plain, --json]}}]}
    status|sites:list|logs*: *looks
railway|@railway/cli:
  flags: {help: [-h]}
  options: {other: [-s, --service, -e, --environment]}
  always: [*delete]
  commands:
    down|delete: *deletes
    run|local: {operands: [argv...], emits: [{effect: exec, argv: $argv}]}
    ssh: {operands: [argv...], emits: [{effect: code, language: shell, text: $argv|join, host: container railway}]}
    variables|variable|vars: {emits: [{<<: *variables, unless: [{args: --set*}, {operands: [set, delete]}]}]}
    status|logs|list|whoami: *looks
firebase|firebase-tools:
  flags: {help: [-h]}
  options: {other: [-P, --project, --token]}
  commands:
    firestore:delete|firestore:bulkdelete|firestore:databases:delete|database:remove:
      emits: [&wipe {effect: database, action: wipe, what: deletes data from a hosted database, target: $operands}]
    database:set: {emits: [{<<: *wipe, if: {operands: /}}]}
    hosting:channel:delete: {}
    "*:delete|*:destroy|hosting:disable|ext:uninstall": *deletes
    "*:secrets:access|functions:config:get": {emits: [*variables]}
    emulators:exec: {emits: [{effect: code, language: shell, text: $operands|last}]}
    "*:list|functions:log": *looks
wrangler:
  flags: {help: [-h], local: [--local]}
  options: {other: [-e, --env, -c, --config]}
  always: [{<<: *delete, unless: {local: true}}]
  commands:
    d1 execute: {options: {line: [--command], file: [--file]}, emits: [*sql]}
    d1 time-travel restore: {emits: [{<<: *wipe, what: overwrites a hosted database with an older state}]}
    auth token: *reveals
    secret put: *stores_secret
    tail|whoami: *looks
doctl|render|koyeb|platform|upsun|clever|scalingo|cloudflared|modal|surge|kamal|ddev|lando:
  flags: {help: [-h]}
  emits: [{<<: *delete, if: [{verb: [destroy, "delete*", rm, remove, del, "*:delete", "*-remove", teardown]}, {operands: rebuild}]}]
dokku:
  guess_verbs: true
  commands: {"*:destroy|config:unset|config:clear": *deletes, config:show|config:export|config:get: {emits: [*variables]}}
