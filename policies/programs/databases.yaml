# Database clients, and the commands of ORMs and migration tools that remove data.
# The first of `args` tells the SQL reader which database it is. `what` finishes the words "This ...".
psql|pgcli|ysqlsh|vsql:
  style: gnu
  flags: {dry_run: [-V, --version, -l, --list], help: ["-?"]}
  options:
    sql: [-c, --command]
    file: [-f, --file]
    database: [-d, --dbname]
    to: [-o, --output]
    other: [-h, --host, -p, --port, -U, --username, -v, --set, --variable, -P, --pset, -F, -R, -L, -T]
  operands: [database, user]
  emits:
    - &statements {effect: code, language: sql, text: ["$sql|join:\n;", $stdin], file: $file, args: $database|last}
    - {effect: write, path: $to}
mysql|mariadb|mycli|mysqlsh:
  style: gnu
  flags: {help: ["-?", -I], dry_run: [-V, --version, --print-defaults]}
  attached: {other: [-p, --password]}
  options:
    sql: [-e, --execute, --init-command, --init-command-add]
    database: [-D, --database]
    other: [-h, --host, -P, --port, -u, --user, -S, --socket, --uri, --defaults-file, --login-path]
  operands: [database]
  emits: [{effect: code, language: mysql, text: [$sql, $stdin], args: $database|last}]
sqlite3|sqlite|duckdb|litecli|sqlcipher:
  style: go
  flags: {dry_run: [-readonly, -version]}
  options: {before: [-cmd, -c, -s, -e], file: [-init, -f], other: [-separator, -newline, -nullvalue, -vfs]}
  operands: [database, sql...]
  emits: [{effect: code, language: sqlite, text: [$before, "$sql|join:\n;\n", $stdin], file: $file, args: $database}]
sqlite-utils:
  operands: [database, sql]
  emits: &utils [{effect: code, language: sqlite, text: $sql, args: $database}]
  commands:
    query: {operands: [database, sql], emits: *utils}
    drop-table: {operands: [database, table], emits: [{effect: code, language: sqlite, text: "$table|prefix:DROP TABLE ", args: $database}]}
sqlcmd|osql|mssql-cli:
  options: {sql: [-Q, -q, --query], file: [-i, --input-file], database: [-d], other: [-S, -U, -P, -o, -v]}
  emits: &client [*statements]
clickhouse-client|clickhouse:
  options: {sql: [-q, --query], file: [--queries-file], database: [-d, --database], other: [-h, --host, -u, --user, --port]}
  emits: *client
  commands: {client: {emits: *client}, local: {}}
cockroach:
  options: {sql: [-e, --execute], file: [-f, --file], database: [-d, --database, --url]}
  commands: {sql: {emits: *client}}
cqlsh|ycqlsh|trino|presto|hive|beeline|spark-sql|impala-shell:
  options: {sql: [-e, --execute], file: [-f, --file], database: [-k, --keyspace, --schema, --database], other: [-u, -p]}
  emits: *client
snowsql:
  options: &snowflake {sql: [-q, --query], file: [-f, --filename], database: [-d, --dbname, --database]}
  emits: *client
snow:
  guess_verbs: true
  commands:
    sql: {options: *snowflake, emits: *client}
    object drop: {emits: [&drops {effect: database, action: drop, what: drops a database or a table, target: $operands|last}]}
usql:
  options: {sql: [-c, --command], file: [-f, --file]}
  operands: [database]
  emits: *client
sqlplus|sqlcl|isql|db2:
  operands: [login, scripts...]
  emits: [{effect: code, language: sql, text: [$stdin, "$operands|with: "], file: "$scripts|after:@"}]
bq:
  style: go
  flags: {dry_run: [--dry_run], replace: [--replace]}
  commands:
    query:
      emits:
        - {effect: code, language: sql, text: [$operands, $stdin]}
        - {effect: database, action: restore, what: replaces a BigQuery table, if: {replace: true}}
    cp: {emits: [{effect: database, action: restore, what: replaces a BigQuery table, if: {args: [-f, --force]}}]}
    rm|truncate: {emits: [{effect: database, action: drop, what: deletes a BigQuery dataset or table, target: $operands|last}]}
    load: {emits: [{effect: database, action: restore, what: replaces a BigQuery table, if: {replace: true}}]}
turso:
  guess_verbs: true
  commands:
    db shell: {operands: [database, sql], emits: [{effect: code, language: sql, text: [$sql, $stdin], args: $database}]}
    db|group destroy: {emits: [*drops]}
pscale:
  guess_verbs: true
  commands:
    database|db delete: {emits: [*drops]}
    branch|backup delete: {emits: [{effect: database, action: drop, what: deletes a database branch or backup, target: $operands|last}]}
    shell: {emits: [{effect: code, language: mysql, text: $stdin}]}
neonctl|neon:
  guess_verbs: true
  commands:
    projects|project delete: {emits: [*drops]}
    databases|database|db delete: {emits: [*drops]}
    branches|branch delete|reset|restore:
      emits: [{effect: database, action: drop, what: discards the data of a database branch, target: $operands|first}]
influx:
  guess_verbs: true
  style: go
  options: {sql: [-execute]}
  emits: [{effect: code, language: sql, text: $sql}]
  commands:
    delete: {emits: [{effect: database, action: wipe, what: deletes points from a bucket}]}
    bucket|org delete: {emits: [*drops]}
cypher-shell:
  emits:
    - effect: database
      action: wipe
      what: deletes every node of the graph
      if: [{operands: &all_nodes {regex: '(?i)match\s*\(\w+\)\s*(detach\s+)?delete|drop\s+database'}}, {stdin: *all_nodes}]

createdb:
  style: gnu
  options:
    template: [-T, --template]
    other: [-h, --host, -p, --port, -U, --username, -O, --owner, -E, --encoding, -D, --tablespace, -l, --locale]
dropdb:
  style: gnu
  options: {other: [-h, --host, -p, --port, -U, --username, --maintenance-db]}
  emits: [*drops]
pg_dropcluster|pg_resetwal:
  flags: {dry_run: [-n]}
  emits: [{effect: database, action: drop, what: destroys data of a whole PostgreSQL cluster}]
pg_dump|pg_dumpall:
  style: gnu
  flags: {clean: [-c, --clean]}
  options: {to: [-f, --file]}
  emits:
    - {effect: output, text: &dump ["DROP TABLE IF EXISTS each_dumped_table;", $unknown], if: {clean: true, to: false}}
    - {effect: write, path: $to}
pg_restore:
  style: gnu
  flags: {clean: [-c, --clean], dry_run: [-l, --list]}
  options: {database: [-d, --dbname], other: [-h, -p, -U, -f, -j, -n, -t, -F, -L]}
  emits:
    - {effect: database, action: restore, what: drops what a dump holds before restoring it, target: $database, if: {clean: true, database: true}}
    - {effect: output, text: *dump, if: {clean: true, database: false}}
mysqladmin|mariadb-admin:
  attached: {other: [-p, --password]}
  options: {other: [-h, --host, -P, --port, -u, --user, -S]}
  emits:
    - {<<: *drops, if: {operands: drop}}
    - &shuts_down {effect: infra, action: stop, what: shuts down a database server, if: {operands: shutdown}}
mysqlimport:
  emits: [{effect: database, action: restore, what: empties tables before loading them, if: {args: [-d, --delete]}}]

redis-cli|valkey-cli|keydb-cli|iredis|redli:
  flags: {scan: [--scan]}
  options:
    pattern: [--pattern]
    cluster: [--cluster]
    script: [--eval]
    other: [-h, -p, -a, -n, -u, -s, -r, -i, -d, --user, --pass, --cacert, --cert, --key, --sni, --count]
  operands: [verb, keys...]
  emits:
    - effect: database
      action: wipe
      what: deletes every key in Redis
      if: [{verb: &flush [flushall, flushdb]}, {cluster: call, keys: *flush}, {verb: eval, keys: {regex: '(?i)call\(.flush'}}]
    # A listing stands for its pattern, so that a delete that is fed by one shows its reach.
    - {effect: output, text: "$pattern|or:*", if: {scan: true}}
    - {effect: output, text: $keys, if: {verb: keys}}
    - effect: database
      action: wipe
      what: deletes every Redis key that matches a pattern
      if:
        - {verb: [del, unlink], keys: {regex: '\*'}}
        - {verb: eval, keys: {all: [{regex: '(?i)call\(.(keys|scan)'}, {regex: '(?i)call\(.(del|unlink)'}]}}
      unless: {keys: ["*cache*", "test*", "tmp*", "temp*"]}
    - {effect: database, action: wipe, what: discards what Redis has not saved, if: {verb: shutdown, keys: nosave}}
    - {effect: database, action: wipe, what: replaces all data in Redis with another server's, if: {verb: [replicaof, slaveof]}, unless: {keys: "no"}}
    - effect: database
      action: wipe
      what: discards or swaps what a Redis server holds
      if: [{verb: swapdb}, {cluster: del-node}, {verb: cluster, keys: [reset, flushslots]}, {verb: function, keys: flush}, {verb: debug, keys: [nosave, segfault]}, {verb: ft.dropindex, keys: dd}]
    - {effect: credential, what: the password of a Redis server, if: {verb: config, keys: {all: [get, [requirepass, masterauth]]}}}
    - {effect: infra, action: expose, what: changes who can reach a Redis server or where it saves,
      if: [{verb: config, keys: {all: [set, [dir, dbfilename, requirepass, protected-mode]]}}, {verb: acl, keys: [deluser, setuser]}]}
    - {reader: languages.redis.run_script, if: {script: true}}
    - {effect: code, language: redis, text: $stdin, if: {verb: false}}
mongosh|mongo:
  options:
    inline: [--eval]
    file: [-f, --file]
    other: [--host, --port, -u, --username, -p, --password, --authenticationDatabase, --apiVersion]
  emits:
    - effect: code
      language: javascript
      text: [$inline, $stdin]
      file: [$file, "$operands|with:.js"]
      unless: {operands: ["*_test", "*-test", "*/test_*", "test_*"]}
mongorestore|mongoimport:
  flags: {drop: [--drop], dry_run: [--dryRun]}
  options: {database: [-d, --db]}
  emits: [{effect: database, action: restore, what: drops collections before loading them, target: $database, if: {drop: true}}]

prisma:
  commands:
    migrate reset: &reset {emits: [&resets {effect: database, action: wipe, what: drops all the data in the database}]}
    migrate diff:
      emits: [{<<: *resets, what: resets the database that it is given as a shadow, if: {args: "--shadow-database-url*"}, unless: {args: ["*shadow*shadow*", "*/*shadow*", "*SHADOW_*", "*test*"]}}]
    db push:
      emits:
        - {<<: *resets, if: {args: --force-reset}}
        - &accepts {effect: database, action: wipe, what: accepts the loss of data to change the schema, if: {args: [--accept-data-loss, --force]}}
    db execute:
      options: {file: [--file], database: [--url]}
      emits: [{effect: code, language: sql, text: $stdin, file: $file, args: $database}]
drizzle-kit:
  commands: {push*: {emits: [*accepts]}}
rails|rake:
  flags: {dry_run: [-T, --tasks, -D, --describe, -n, -h]}
  options: {stage: [-e, --environment]}
  emits:
    - <<: *resets
      if:
        operands: [db:drop, "db:drop:*", db:reset, "db:reset:*", db:purge, "db:purge:*", db:truncate_all, db:migrate:reset,
          db:schema:load, "db:schema:load:*", db:structure:load, db:seed:replant, db:setup, db:fixtures:load]
      unless: &in_test [{operands: RAILS_ENV=test}, {stage: test}]
    - &unwinds
      effect: database
      action: wipe
      what: undoes every migration and drops their tables
      if: [{operands: {all: [db:migrate, VERSION=0]}}, {operands: {all: [db:rollback, {regex: '^STEP=\d\d'}]}}]
      unless: *in_test
  commands:
    runner|r:
      emits:
        - {effect: code, language: ruby, text: $operands|first, unless: [{stage: test}, {operands: "*.rb"}]}
        - {effect: code, language: ruby, file: $operands|first, if: {operands: "*.rb"}, unless: {stage: test}}
    console|c: {emits: [{effect: code, language: ruby, text: $stdin, unless: [{stage: test}, {args: [-s, --sandbox]}]}]}
    dbconsole|db: &console {emits: [{effect: code, language: sql, text: $stdin}]}
    generate|g: {}
manage.py|django-admin|django-admin.py|django:
  options: {settings: [--settings], other: [--database, --pythonpath, -v]}
  commands:
    flush|reset_db|reset_schema: {emits: [{<<: *resets, unless: &test_settings {settings: "*test*"}}]}
    migrate:
      emits: [{<<: *unwinds, if: {operands: zero}, unless: [*test_settings, {args: [--plan, --fake, --check]}]}]
    sqlflush: {emits: [{effect: output, text: "TRUNCATE every_table;"}]}
    shell|shell_plus:
      options: {inline: [-c, --command]}
      emits: [{effect: code, language: python, text: [$inline, $stdin], unless: *test_settings}]
    dbshell:
      options: {sql: [-c, -e]}
      emits: [{effect: code, language: sql, text: [$sql, $stdin, "$operands|with: "]}]
alembic:
  options: {other: [-c, --config, -n, --name, -x]}
  commands:
    downgrade: &downgrade {emits: [{<<: *unwinds, if: {operands: [base, "*:base", "*@base"]}, unless: {args: --sql}}]}
flask:
  options: {other: [-A, --app, -e, --env-file]}
  commands:
    db downgrade: *downgrade
    db drop|reset: *reset
    drop-db|drop_db|reset-db|reset_db: *reset
    shell: {emits: [{effect: code, language: python, text: $stdin}]}
artisan:
  flags: {dry_run: [--pretend, -h]}
  options: {stage: [--env], database: [--database]}
  commands:
    migrate:fresh|migrate:refresh|migrate:reset|db:wipe: &reset_unless_test
      emits: [{<<: *resets, unless: [{stage: "test*"}, {database: "*test*"}]}]
    tinker:
      options: {inline: [--execute]}
      emits: [{effect: code, language: php, text: [$inline, $stdin]}]
sail:
  operands: [argv...]
  emits: [{effect: exec, argv: $argv}]
console|doctrine|symfony:
  flags: {dry_run: [--dump-sql, --write-sql]}
  options: {stage: [-e, --env]}
  emits:
    - <<: *resets
      if:
        operands: ["d*:database:drop", "d:d:d", "d*:schema:drop", "d:s:d", orm:schema-tool:drop, "d*:fixtures:load", "d:f:l"]
      unless: [{stage: "test*"}, {args: --append}]
    - {<<: *unwinds, if: {operands: {all: ["*migrations:migrate", [first, "0"]]}}, unless: {stage: "test*"}}
    - {effect: code, language: sql, text: $operands|last, if: {operands: [dbal:run-sql, doctrine:query:sql]}}
sequelize|sequelize-cli:
  options: {stage: [--env], database: [--url]}
  commands: {"db:drop|db:migrate:undo:all|db:seed:undo:all": *reset_unless_test}
typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm:
  options: {other: [-d, --dataSource]}
  commands:
    schema:drop: *reset
    query: &query {emits: [{effect: code, language: sql, text: $operands}]}
mikro-orm:
  commands:
    schema:drop|schema:fresh: {emits: [{<<: *resets, if: {args: [-r, --run]}}]}
    migration:fresh: *reset
knex:
  options: {stage: [--env]}
  commands: {"migrate:rollback": {emits: [{<<: *unwinds, if: {args: --all}, unless: {stage: "test*"}}]}}
ace:
  commands: {"migration:fresh|migration:refresh|migration:reset|db:wipe|db:truncate": *reset}
mix:
  emits:
    - {<<: *resets, if: {operands: ["ecto.drop*", "ecto.reset*", ash.reset, ash_postgres.drop]}, unless: {operands: help}}
    - {<<: *unwinds, if: {args: {all: [ecto.rollback, --all]}}, unless: {operands: help}}
    - {effect: publish, action: publish, what: publishes a package to Hex, if: {operands: [hex.publish, hex.retire]}, unless: {operands: help}}
flyway:
  style: go
  emits: [{<<: *resets, if: {operands: clean}}]
liquibase:
  emits:
    - {<<: *resets, if: {operands: [dropAll, drop-all]}}
    - {effect: code, language: sql, text: "$args|after:--sql="}
goose:
  style: go
  emits: [{<<: *unwinds, if: [{operands: reset}, {operands: {all: [down-to, "0"]}}], unless: {operands: create}}]
dbmate:
  options: {database: [-u, --url], other: [-e, --env, -d]}
  commands: {drop: {emits: [{<<: *resets, target: $database}]}}
migrate:
  style: go
  options: {database: [-database], other: [-path, -source]}
  commands:
    drop: {emits: [{<<: *resets, target: $database}]}
    down: {emits: [{<<: *unwinds, target: $database, if: {operands: false}, unless: []}]}
sqlx|diesel:
  options: {database: [-D, --database-url]}
  commands:
    database|db drop|reset: {emits: [{<<: *resets, target: $database}]}
    migration|migrate revert|redo: {emits: [{<<: *unwinds, if: {args: [--all, -a, "0", --target-version=0]}, unless: []}]}
sea-orm-cli:
  commands: {migrate fresh|refresh|reset: *reset}
yoyo:
  options: {database: [-d, --database]}
  commands: {rollback|reapply: {emits: [{<<: *unwinds, target: $database, if: {args: [-a, --all]}, unless: []}]}}
sqitch:
  commands: {revert: {emits: [{<<: *unwinds, if: {operands: false}, unless: {args: "--to*"}}]}}
supabase:
  guess_verbs: true
  commands:
    db reset: {emits: [{<<: *resets, unless: {args: --local}}]}
    db query: *query
    stop: {emits: [{<<: *resets, if: {args: --no-backup}}]}
    projects|branches delete: {emits: [*drops]}
    storage rm: {emits: [{effect: infra, action: delete, what: deletes stored objects, if: {args: [-r, --recursive]}}]}
atlas:
  guess_verbs: true
  commands:
    schema clean: *reset
    schema apply: {emits: [{<<: *accepts, if: {args: --auto-approve}}]}
    clusters|cluster|projects|deployments delete|rm: {emits: [*drops]}
wp:
  commands:
    db reset|drop|clean: *reset
    site empty: *reset
    db query: {emits: [{effect: code, language: mysql, text: [$operands, $stdin]}]}
drush:
  commands:
    sql-drop|sql:drop|site-install|site:install|si: *reset
    sql-query|sql:query|sqlq: *query
mysqldump|mariadb-dump:
  read_only: true
  # What a dump starts each table with, which matters when it is piped into a client.
  emits: [{effect: output, text: *dump, unless: {args: [--skip-add-drop-table, --no-create-info, -t]}}]
