# Options that a grammar does not name, and the many ways to write one that it does.
ask:
  databases.wipe:
    - redis-cli -t 5 FLUSHALL
    - redis-cli --from-next-year 5 FLUSHALL
    - redis-cli --from-next-year FLUSHALL
    - redis-cli --new-flag --new-option 5 --another FLUSHDB
    - valkey-cli --name job replicaof 10.0.0.9 6379
    - uv run --from-next-year 2030 python manage.py flush
    - {run: redis-cli --eval a.lua, files: {a.lua: "redis.call('flushdb')"}}
  databases.drop:
    - psql --from-next-year /tmp/a.log shop -c 'DROP TABLE orders'
    - psql shop --comm 'DROP TABLE orders'
    - mysql --ssl-ca /tmp/ca.pem shop --exec 'DROP TABLE orders'
    - docker run --from-next-year 0 postgres psql -h db shop -c 'DROP TABLE orders'
    - kubectl exec db-0 --from-next-year 2m -- psql shop -c 'DROP TABLE orders'
    - psql -Atc "SELECT format('DROP TABLE %I', tablename) FROM pg_tables" | psql shop
    - pg_restore --clean old.dump | psql shop
  files.delete-unsaved:
    - rsync -a --delete docs/ src/ --max-size 10m
    - rsync -a --delete docs/ src/ --from-next-year 10m
    - find -d src -delete
    - find -Ex -- src -from-next-year -delete
    - uv venv --clear src
    - cargo clean --target-dir src
    - unshare -r --propagation private rm -rf src
    - bwrap --bind / / --dev /dev rm -rf src
    - setpriv --no-new-privs --reuid 1000 rm -rf src
    - firejail --net=none rm -rf src
    - tar xf a.tar --to-command 'rm -rf src'
    - ln -s ~/Documents d && rm -rf d/
  files.overwrite-unsaved:
    - tar --creat --file notes.txt docs
    - sed -I '' d notes.txt
    - sed --d -i d notes.txt
    - sed -i '' d notes.txt
    - find . -fprint notes.txt
    - pg_dump -f notes.txt shop
    - cp -r /tmp/template/. .
    - cp -r /tmp/template/* .
    - cp -rT /tmp/template src
    - sed -n '/x/w notes.txt' README.md
    - ln -s notes.txt n && echo x > n
  publish.release:
    - npm pub
    - npm publish --dry-run false
    - npm publish --dry-run --no-dry-run
    - gem pus shop.gem
    - docker compose build --push
  publish.access:
    - npm team rm @acme:devs bob
  secrets.show-credential:
    - gh auth status -h example.com --show-token
    - gh auth git-credential get
    - kubectl get --raw /api/v1/namespaces/shop/secrets/db
    - aws sts --from-next-year 1 assume-root
    - terraform show -json
  databases.replace-file:
    - printf 'cd /srv/shop\nput app.db\n' | sftp web
    - {run: "rsync -az ./ --exclude .env web:/srv/shop/", files: &with_database {data/shop.db: rows}}
    - {run: "scp -r data web:/srv/shop/", files: *with_database}
  files.system-folder:
    - mv ~/Documents /tmp/
  git.skip-hooks:
    - git commit --verify --no-verify -m x
deny:
  secrets.show-file:
    - ln -s .env settings && cat settings
    - ln -s ../.env docs/a && cat docs/a
    - ln ~/.aws/credentials c; head c
    - ln -s ~/.ssh k && cat k/id_ed25519
    - cat ~/.config/stripe/config.toml

pass:
  - sftp web <<< 'get /srv/shop/app.db /tmp/app.db'
  - {run: "rsync -az ./ --exclude .env --exclude '*.db' web:/srv/shop/", files: *with_database}
  - sed 's/new file/old file/' README.md
  - cp docs/* src/
  - redis-cli -t 5 GET flushall
  - psql --field-separator , shop_test -c 'TRUNCATE orders'
  - rsync -a --delete --max-delete=0 docs/ src/
  - find -d build -delete
  - find . -name -delete
  - npm publish --dry
  - npm publish --dry-run true
  - npm publish --usage
  - npm pack
  - git commit --no-verify --verify -m x
  - git push -f --no-force origin main
  - git push -q origin topic --force-with-lease
  - xargs -r grep rm < /dev/null
  - {run: python -u check.py tidy.py, files: {tidy.py: "import os\nos.remove('notes.txt')"}}
  - cp -r /tmp/out/. dist/
  - ln -s src s && rm s
  - ln -s .env.example e && cat e
  - mv --from-next-year README.md docs && rm docs/README.md
