# Tools that have no grammar, judged by their verb.
ask:
  infra.delete-by-verb:
    - celery --app shop --broker amqp://mq purge
    - jenkins-cli -s https://ci.example.com delete-job deploy
    - java -jar jenkins-cli.jar -s https://ci.example.com delete-job deploy
    - python -m celery purge
    - npx sentry-cli releases delete 1.0.0
    - /usr/local/bin/wal-g delete everything --confirm
    - .venv/bin/airflow dags delete billing -y
    - twilio api:core:keys:remove --sid 1
    - duplicity remove-older-than 1M s3://backups
    - kafka-consumer-groups.sh --bootstrap-server mq:9092 --delete --group billing
    - ssh ci gitlab-runner unregister --all-runners
    - rbd rm pool/image
    - airflow db reset -y
    - fly -t ci destroy-pipeline -p shop
    - supabase functions delete resize
    - gh repo autolink delete 3
    - {mcp: tracker/deleteIssue, arguments: {id: 7}}
    - {mcp: slack/slack_remove_user, arguments: {id: 7}}
    - {mcp: queue/queues-purge, arguments: {name: mail, body: Stale jobs, text: Stale jobs}}

pass:
  - celery inspect active
  - stripe help customers delete
  - stripe customers delete -h
  - nats stream purge ORDERS --dry-run
  - newtool search delete
  - newtool run delete-old-rows
  - newtool notes.txt delete
  - newtool sync --on-conflict delete
  - newtool remove left-pad
  - newtool cache purge
  - newtool list-deleted
  - dpkg --purge jq
  - kind delete cluster
  - npx jest delete-user
  - bin/admin purge
  - python admin.py purge
  - {run: uv run shop purge, files: {pyproject.toml: "[project.scripts]\nshop = 'shop.cli:main'\n"}}
  - {run: python -m shop purge, files: {src/shop/__init__.py: ""}}
  - {run: npx shop purge, files: {package.json: '{"bin": {"shop": "cli.js"}}'}}
  - gh cache delete --all
  - gh extension remove dash
  - {mcp: github/remove_label, arguments: {name: bug}}
  - {mcp: playwright/browser_drag_and_drop}
  - {mcp: s3/get_delete_markers}
  - {mcp: bi/delete_dashboard, arguments: {dry_run: true}}
