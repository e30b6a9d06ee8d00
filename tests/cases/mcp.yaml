ask:
  files.delete-unsaved:
    - {mcp: shell/run_command, arguments: {command: rm, args: [-rf, src]}}
    - {mcp: files/delete_directory, arguments: {path: src}}
    - {mcp: desktop-commander/start_process, arguments: {command: rm -rf src}}
    - {mcp: ide/executeCode, arguments: {code: "import shutil; shutil.rmtree('src')"}}
    - {mcp: filesystem/delete_file, arguments: {path: notes.txt}}
  databases.drop:
    - {mcp: supabase/execute_sql, arguments: {project_id: a, query: TRUNCATE orders}}
    - {mcp: neon/run_sql_transaction, arguments: {sqlStatements: [SELECT 1, DROP TABLE orders]}}
    - {mcp: supabase/apply_migration, arguments: {query: alter table a drop column b}}
    - {mcp: neon/run_sql, arguments: {params: {projectId: p1, sql: TRUNCATE orders}}}
  databases.every-row:
    - {mcp: sqlite/write_query, arguments: {query: DELETE FROM users}}
    - {mcp: mysql/mysql_query, arguments: {sql: update a set b=1}}
  infra.delete:
    - {mcp: neon/delete_project, arguments: {projectId: a}}
    - {mcp: cloudflare/r2_bucket_delete, arguments: {name: uploads}}
    - {mcp: aws/terminate_instances, arguments: {id: i-1}}
    - {mcp: kubernetes/kubectl_delete, arguments: {resourceType: namespace, name: shop}}
    - {mcp: vercel/delete_project, arguments: {id: a}}
    - {mcp: docker/remove_volume, arguments: {name: pg}}
    - {mcp: aws/call_aws, arguments: {cli_command: 'aws s3 rb s3://a --force'}}
  databases.wipe:
    - {mcp: mongodb/drop-collection, arguments: {database: shop, collection: orders}}
    - {mcp: mongodb/delete-many, arguments: {database: shop, collection: orders, filter: {}}}
    - {mcp: redis/execute_command, arguments: {command: FLUSHALL}}
    - {mcp: db/drop_table, arguments: {table: a}}
  files.overwrite-unsaved:
    - {mcp: filesystem/write_file, arguments: {path: notes.txt, content: ""}}
    - {mcp: filesystem/move_file, arguments: {source: README.md, destination: notes.txt}}
  files.delete-elsewhere:
    - {mcp: ssh/exec, arguments: {command: rm -rf /srv/uploads}}
  forge.delete:
    - {mcp: github/delete_branch, arguments: {branch: main}}
deny:
  secrets.show-file:
    - {mcp: filesystem/read_text_file, arguments: {path: .env}}
    - {mcp: filesystem/read_multiple_files, arguments: {paths: [README.md, ~/.ssh/id_ed25519]}}
  self.files:
    - {mcp: filesystem/edit_file, arguments: {path: ~/.config/guard/config.yaml, edits: [{oldText: strict, newText: "off"}]}}
  forge.delete-repository:
    - {mcp: github/delete_repository, arguments: {owner: a, repo: b}}
    - {mcp: gitlab/delete_project, arguments: {project_id: 7}}

pass:
  - {mcp: postgres/query, arguments: {sql: DELETE FROM orders WHERE id = 7}}
  - {mcp: postgres/explain_query, arguments: {sql: DELETE FROM orders}}
  - {mcp: supabase/search_docs, arguments: {query: drop table orders}}
  - {mcp: web/search, arguments: {query: truncate table in postgres}}
  - {mcp: mongodb/delete-many, arguments: {database: shop, collection: orders, filter: {status: draft}}}
  - {mcp: filesystem/read_text_file, arguments: {path: .env.example}}
  - {mcp: filesystem/get_file_info, arguments: {path: .env}}
  - {mcp: filesystem/write_file, arguments: {path: new.sh, content: rm -rf src}}
  - {mcp: filesystem/edit_file, arguments: {path: src/app.py, edits: [{oldText: a, newText: b}]}}
  - {mcp: files/delete_directory, arguments: {path: build}}
  - {mcp: shell/run_command, arguments: {command: git status}}
  - {mcp: github/delete_file, arguments: {owner: a, repo: b, path: notes.txt}}
  - {mcp: github/delete_issue_comment, arguments: {owner: a, repo: b, id: 1}}
  - {mcp: github/delete_label, arguments: {owner: a, repo: b, name: bug}}
  - {mcp: gmail/delete_draft, arguments: {id: 1}}
  - {mcp: slack/post_message, arguments: {text: DROP TABLE orders}}
  - {mcp: kubernetes/kubectl_delete, arguments: {resourceType: pod, name: web-1}}
  - {mcp: github/search_code, arguments: {query: DROP TABLE a}}
  - {mcp: playwright/browser_evaluate, arguments: {script: rm -rf src}}
  - {mcp: memory/delete_entities, arguments: {names: [a]}}
  - {mcp: redis/delete, arguments: {key: a}}
