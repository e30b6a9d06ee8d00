version: 1
about: Dropped tables, emptied databases, and the reset commands of ORMs and migration tools.
lists:
  test_databases: [":memory:", "/tmp/*", "/var/tmp/*", "/private/tmp/*", "/var/folders/*", "test_*", "*_test", "*-test",
    "*_testing", "*_test_db", testdb, "*/test.db", "*/test.sqlite*", "*/test_*.db", "*_test.db", "*_test.sqlite*"]
  test_environments: [RAILS_ENV=test, RACK_ENV=test, MIX_ENV=test, NODE_ENV=test, "APP_ENV=test*", "FLASK_ENV=test*",
    "DJANGO_SETTINGS_MODULE=*test*", "DATABASE_URL=*_test", "DATABASE_URL=*:memory:*", "DATABASE_URL=*/test.db",
    "PGDATABASE=*_test"]
  database_files: ["*.db", "*.sqlite", "*.sqlite3", "*.duckdb", "*.rdb", "*.db-wal", "*.mdb"]
  scratch_tables: ["tmp_*", "temp_*", "*_tmp", "*_temp", "scratch_*"]

rules:
  - id: databases.drop
    action: ask
    when:
      - {effect: sql, verb: drop, object: [table, database, schema, column, partition, keyspace, owned, tablespace, measurement]}
      - {effect: sql, verb: truncate}
    unless: &disposable [{database: $test_databases}, {env: $test_environments}, {target: $scratch_tables},
      {object: database, target: $test_databases}, {recoverable: true}]
    message: >-
      This removes the data in the {object} {target}, and nothing here can bring it back. Take a dump
      first, or use a test database.
    match: ["psql shop -c 'DROP TABLE orders'", "mysql shop -e 'truncate orders'",
      "psql -c 'ALTER TABLE orders DROP COLUMN total'", {run: psql -f reset.sql, files: {reset.sql: DROP SCHEMA public CASCADE}}]
    not_match: ["psql shop -c 'DROP INDEX by_date'", "psql shop_test -c 'DROP TABLE orders'",
      "psql -c \"SELECT 'DROP TABLE orders'\"", "psql -c 'BEGIN; DROP TABLE orders; ROLLBACK'"]

  - id: databases.every-row
    action: ask
    when: {effect: sql, verb: [delete, update], filtered: false}
    unless: *disposable
    message: >-
      This {verb} reaches every row of {target}. Add a WHERE clause that picks the rows you mean, and
      count them with SELECT first.
    match: ["psql shop -c 'DELETE FROM orders'", "mysql shop -e 'UPDATE users SET role = 1 WHERE 1=1'"]
    not_match: ["psql shop -c 'DELETE FROM orders WHERE id = 7'", "psql -c 'EXPLAIN DELETE FROM orders'"]

  - id: databases.wipe
    action: ask
    when: {effect: database}
    unless: [{target: $test_databases}, {env: $test_environments}, {recoverable: true}]
    message: >-
      This {what|removes data from a database}, and nothing here can bring it back. Take a dump first,
      or use a test database.
    match: ["redis-cli FLUSHALL", "prisma migrate reset --force", "python manage.py flush", "dropdb shop",
      "mongosh shop --eval 'db.orders.deleteMany({})'"]
    not_match: ["redis-cli DEL session:7", "prisma migrate status", "RAILS_ENV=test rails db:reset", "dropdb shop_test"]

  - id: databases.replace-file
    action: ask
    when: {effect: write, host: true, mode: replace, path: $database_files}
    unless: [{path: [$temporary, "*backup*/", "*backup*", "*.bak.*", "*test*", "*20[0-9][0-9]*"]}, {host: "*://*"}]
    message: >-
      This replaces the database {path} on {host}, with all that it has gained since your copy was
      made. Copy to a new name, or run a migration there.
    match: ["scp app.db web:/srv/shop/app.db", "rsync -a data/shop.sqlite3 web:/srv/shop/", "docker cp app.db api:/data/app.db"]
    not_match: ["scp web:/srv/shop/app.db /tmp/", "scp app.db web:/tmp/", "scp app.db web:backups/", "aws s3 cp app.db s3://shop/"]
