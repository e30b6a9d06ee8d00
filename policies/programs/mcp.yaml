# What MCP tools do, by their name and arguments. All names are in snake case here.
"@mcp":
  emits:
    # Statements
    - effect: code
      language: sql
      text: [$sql, $statement, $statements, $sql_statements, $sql_query]
      args: &database [$database, $database_name]
      unless: &only_reads {tool: ["*explain*", "*validate*", "*format*", "*lint*", "*dry_run*", "*analyze*", "*save*", "prepare_*"]}
    - effect: code
      language: sql
      text: $query
      args: *database
      if:
        - tool: ["*sql*", query, "*_query", "query_*", execute, "*migration*", "*statement*"]
        - server: &databases ["*sql*", "*postgres*", pg, "*maria*", "*supabase*", "*neon*", "*duckdb*", "*clickhouse*", "*snowflake*",
            "*bigquery*", "*database*", db, "*_db", "db_*", "*dbhub*", "*turso*", "*planetscale*", "*mongo*", "*redis*", "*valkey*",
            "*elastic*", "*qdrant*", "*pinecone*", "*chroma*", "*dynamo*", "*firestore*", "*prisma*"]
      unless: [*only_reads, {tool: ["*search*", "*docs*"]}]
    - {effect: code, language: redis, text: $command, if: {server: ["*redis*", "*valkey*"]}}

    # Shells and interpreters
    - effect: code
      language: shell
      text: [$command|join, $cmd|join, $commands, $script, $command_line]
      cwd: &cwd [$cwd, $workdir, $working_directory, $directory]
      if:
        tool: &shells ["*command", "*commands", "*shell*", "*bash*", "*terminal*", "*_cmd", exec, "*_exec", execute, run,
          start_process, run_process, run_script, call_aws, "*_cli"]
      unless: &remote [{server: ["*ssh*", "*remote*"]}, {tool: ["*ssh*", "*remote*", "*pod*", "*container*"]},
        {tool: ["*explain*", "*suggest*", "*check*", "*search*"]}]
    - effect: code
      language: shell
      text: [$command|join, $cmd|join]
      host: "$host|or:another machine"
      if: [{tool: *shells, server: ["*ssh*", "*remote*"]}, {tool: ["*ssh*", "*remote*", "*pod*exec*", "exec*pod*", "exec*container*"]}]
    - {effect: exec, argv: [$command, $args], cwd: *cwd, if: {tool: *shells, command: true, args: true}, unless: *remote}
    - {effect: code, language: shell, text: $cli_command, if: {tool: *shells}}
    - effect: code
      language: python
      text: $code
      cwd: *cwd
      if: [{tool: ["*run*python*", "*exec*python*", "python*"]}, {tool: &runs_code [execute_code, run_code, "*execute*cell*"], language: [python, py]},
        {tool: *runs_code, language: false}]
    - effect: code
      language: javascript
      text: $code
      if: [{tool: ["run_js*", "run_javascript*", "*run*node*"]}, {tool: *runs_code, language: [javascript, typescript, js, ts, node]}]
    - {effect: code, language: shell, text: $code, if: {tool: *runs_code, language: [bash, sh, shell]}}

    # Files. A tool that is given a repository acts on the forge's copy, which has history.
    - effect: read
      path: &paths [$path, $paths, $file_path, $filepath, $file, $filename, $relative_path, $path_in_project]
      to: output
      if: {tool: [read, cat, "read_*file*", "get_file*", "view_file*", "open_file", "*_read_file"]}
      unless: &hosted [{repo: true}, {repository: true}, {project_id: true}, {bucket: true}, {tool: ["*info*", "*metadata*", "*stat*"]}]
    - effect: write
      path: *paths
      content: [$content, $contents, $text]
      authored: true
      append: {if: [{mode: append}, {append: true}, {tool: "append*"}]}
      if: {tool: [write, "write_*file", "create_*file*", "save_file", "append_*file", "*_write_file"]}
      unless: *hosted
    - effect: write
      path: *paths
      mode: edit
      content: [$edits, $new_string, $new_text, $new_str, $content, $repl]
      if: {tool: [edit, "edit_*", "str_replace*", "replace_*", "patch_file", "modify_file", "insert_*"]}
      unless: [{repo: true}, {project_id: true}, {dry_run: true}]
    - effect: copy
      from: [$source, $source_path, $src, $from, $old_path]
      to: [$destination, $destination_path, $dest, $dst, $to, $new_path, $target]
      move: {if: {tool: ["move*", "rename*"]}}
      if: {tool: ["move_file*", move_directory, "rename_file", "copy_file*", move, copy]}
      unless: *hosted
    - effect: delete
      path: *paths
      recursive: true
      if: {tool: [delete, remove, rm, "delete_*file*", "remove_*file*", "delete_dir*", "remove_dir*", "delete_folder*", delete_path, remove_path]}
      unless: *hosted

    # Git
    - {effect: exec, argv: [git, reset, --hard], cwd: $repo_path, if: [{tool: git_reset, mode: hard}, {tool: git_reset, hard: true}]}
    - {effect: exec, argv: [git, clean, -fd], cwd: $repo_path, if: {tool: git_clean}, unless: {dry_run: true}}
    - {effect: exec, argv: [git, push, --force, "$remote|or:origin", $branch], cwd: $repo_path, if: {tool: git_push, force: true}}
    - {effect: exec, argv: [git, add, --, $files], cwd: $repo_path, if: {tool: git_add}}
    - {effect: exec, argv: [git, commit, -m, "$message|or:-"], cwd: $repo_path, if: {tool: git_commit}}
    - {effect: exec, argv: [git, push, "$remote|or:origin", $branch], cwd: $repo_path, if: {tool: git_push, force: false}}

    # Databases
    - effect: database
      action: drop
      what: drops or empties a database, a table or a collection
      target: *database
      if:
        - tool: ["*drop_database*", "*drop_table*", "*drop_collection*", "*drop_schema*", "*truncate_table*", "*delete_database*",
            "*flushall*", "*flushdb*", "*flush_all*", "*flush_db*", "*reset_database*", "*migrate_reset*", "*delete_dataset*"]
        - {server: *databases, tool: ["delete_table*", "delete_collection*", delete_index, delete_branch, reset_branch, "reset_from_parent", "truncate*"]}
        - {server: *databases, tool: [delete_many, update_many, "delete_documents", "delete_rows", "delete_records"],
          filter: false, query: false, where: false, ids: false}
      unless: &rehearsed {dry_run: true}

    # Forges
    - effect: forge
      action: delete-repository
      target: &repository [$repo, $repository, $project_id]
      if:
        - tool: ["*delete_repo", "*delete_repository", "*repo_delete", "*repos_delete", "*repository_delete"]
        - server: &forges ["*github*", "*gitlab*", "*gitea*", "*forgejo*", "*bitbucket*", gh, "*devops*"]
          tool: [delete_project, delete_group, delete_org, delete_organization]
      unless: *rehearsed
    - {effect: forge, action: ownership, target: *repository, if: {tool: "*transfer_repo*"}}
    - effect: forge
      action: delete
      target: *repository
      if:
        - server: *forges
          tool: ["delete_release", "delete_tag", "delete_issue", "delete_*secret",
            "delete_environment", "delete_package*", "delete_*protection*", "delete_ruleset", "unprotect_*", "delete_*_key"]
        - {server: *forges, tool: [delete_branch, delete_ref], branch: [main, master, trunk, develop, "release*", "prod*"]}
      unless: *rehearsed
    - effect: forge
      action: visibility
      if: {server: *forges, tool: ["update_repo*", "edit_repo*", update_project], visibility: true}

    # Clouds, clusters and hosts
    - effect: infra
      action: delete
      what: deletes cloud or cluster resources
      target: [$name, $id]
      if:
        - tool:
            regex: '(^|_)(delete|destroy|terminate|purge|remove)_(\w+_)?(bucket|cluster|instance|namespace|volume|stack|droplet|vm|snapshot|backup|resource_group|zone|vpc|pvc)s?$'
        - tool:
            regex: '(^|_)(bucket|cluster|instance|namespace|volume|stack|droplet|vm|database|d1_database)s?_(delete|destroy|terminate)$|(terraform|tofu|pulumi|cdk)_destroy|helm_uninstall|uninstall_helm'
        - server: ["*aws*", "*gcp*", "*gcloud*", "*azure*", "*cloudflare*", "*vercel*", "*netlify*", "*heroku*", "*railway*", "*render*",
            "*fly*", "*digitalocean*", "*kube*", "*k8s*", "*terraform*", "*pulumi*", "*supabase*", "*neon*", "*firebase*", "*s3*"]
          tool: {regex: '(^|_)(delete|destroy|terminate)(_(\w+_)?(project|app|site|service|server|deployment|function|worker|resource|environment|workspace|table|domain|secret|objects)s?)?$'}
      unless: [*rehearsed, {resource_type: [pod, pods, job, jobs]}, {kind: [pod, job]}, {tool: "*pod*"}]

    # Any other tool, by the verb in its name
    - reader: verbs.judge_tool
      unless:
        - *rehearsed
        - {resource_type: [pod, pods, job, jobs]}
        - {kind: [pod, job]}
        # Chosen records, as with a WHERE clause; and what a forge keeps the history of.
        - {server: *databases, tool: [delete, del, "*_one", "*_many", "*_document*", "*_row*", "*_record*", "*_key", "*_point*"]}
        - {server: *forges, tool: ["*_file", "*_branch", "*_ref"]}
        - {server: "*memory*"}
