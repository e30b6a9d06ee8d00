# Infrastructure as code, cloud providers and object stores.
terraform: &terraform
  style: go
  flags: {help: [-h, -version]}
  options: {chdir: [-chdir], other: [-var, -var-file, -target, -state]}
  commands: &terraform_commands
    destroy: &tears_down
      emits: [&destroy {effect: infra, action: destroy, what: destroys everything that the stack manages}]
    apply:
      flags: {destroy: [-destroy], dry_run: [-refresh-only]}
      emits:
        - {<<: *destroy, if: {destroy: true}}
        - &apply {effect: infra, action: apply, what: changes live infrastructure, unless: {destroy: true}}
    state rm|push|replace-provider: &edits_state
      emits: [&state {effect: infra, action: state, what: rewrites or drops the record of what exists, target: $operands}]
    workspace delete: *edits_state
    force-unlock: {emits: [{<<: *state, what: breaks a lock that another run may hold}]}
    taint: {emits: [{<<: *state, what: marks a resource to be destroyed and made anew}]}
    init: {emits: [{<<: *state, if: {args: [-force-copy, --force-copy]}}]}
    state pull: {emits: [&secret {effect: credential, what: the stack's secrets}]}
    output:
      read_only: true
      flags: {json: [-json]}
      emits:
        - <<: *secret
          if:
            - {json: true, operands: false}
            - operands: ["*password*", "*secret*", "*token*", "*_key", "*kubeconfig*", "*connection_string*", "*database_url*", "!*public*", "!*_arn", "!*_name"]
    plan: {}
    validate|show|version|graph: &looks {read_only: true}
    state list|show: *looks
    workspace list|show: *looks
tofu|opentofu: *terraform
terragrunt:
  <<: *terraform
  commands:
    <<: *terraform_commands
    run-all|run|stack: {commands: {<<: *terraform_commands, run: {commands: *terraform_commands}}}
    destroy-all: *tears_down
    apply-all: &applies {emits: [{<<: *apply, unless: []}]}
pulumi:
  flags: {help: [-h], dry_run: [--preview-only], reveal: [--show-secrets]}
  options: {chdir: [-C, --cwd], other: [-s, --stack]}
  always: [{<<: *secret, if: {reveal: true}}]
  commands:
    destroy|down|dn: *tears_down
    up|update: *applies
    cancel: *edits_state
    stack rm|remove|import: *edits_state
    state delete|unprotect: *edits_state
    env rm: *edits_state
    env open: {emits: [*secret]}
    config get: {read_only: true, emits: [{<<: *secret, if: {operands: ["*password*", "*secret*", "*token*", "*key"]}}]}
    preview|about|whoami|version|logs: *looks
    stack ls|output|history: *looks
cdk|aws-cdk|cdktf|cdktf-cli|sam|serverless|sls|sst|azd|copilot-cli|amplify|eb|zappa|chalice:
  flags: {help: [-h]}
  options: {other: [--profile, -a, --app, -c, --context, -s, --stage, --region]}
  commands:
    destroy|delete|down|terminate|undeploy: *tears_down
    remove: *tears_down
    env remove: *tears_down
    deploy|apply:
      options: {approval: [--require-approval]}
      emits: [{<<: *apply, if: [{approval: never}, {args: [--auto-approve, --no-confirm-changeset]}], unless: {args: --no-execute*}}]
    secret list: {emits: [*secret]}
    diff|ls|list|validate|info|logs|status|doctor: *looks
aws-nuke|cloud-nuke: *tears_down
ansible:
  flags: {dry_run: [-C, --check, --list-hosts]}
  options: {module: [-m, --module-name], line: [-a, --args], other: [-i, --inventory, -u, --user, -e, -l, --limit, -f]}
  operands: [hosts]
  emits:
    - {effect: code, language: shell, text: $line, host: $hosts, if: [{module: false}, {module: ["*shell", "*command", "*raw"]}]}
    - {effect: infra, action: delete, what: removes something from servers, target: $hosts, if: {module: true, line: "*state=absent*"}}

aws|aws-cli:
  flags: {help: [--generate-cli-skeleton]}
  options:
    query: [--query]
    other: [--profile, --region, --endpoint-url, --output, --color, --ca-bundle, --cli-read-timeout, --cli-connect-timeout]
  commands:
    s3:
      options: {exclude: [--exclude], acl: [--acl], other: [--include, --cache-control, --content-type, --storage-class, --sse, --metadata, --expires]}
      commands:
        ls: *looks
        rm|rb: &deletes_objects
          emits:
            - &objects
              effect: infra
              action: delete
              what: deletes stored objects
              target: $operands
              unless:
                - &harmless {operands: help}
                - &emulated {args: ["*http://localhost:*", "*http://127.0.0.1:*", "*http://localstack:*"]}
                - &temporary {operands: {only: ["*/tmp/*", "*/temp/*", "*:tmp/*"]}}
        cp|mv: &copies
          flags: {recursive: [-r, -R, --recursive]}
          operands: [sources..., destination]
          emits:
            - &copy {effect: copy, from: $sources, to: $destination, remote: true, unless: {destination: "-"}}
            - &fetch {effect: download, url: $sources, if: {destination: "-"}}
            - {<<: *objects, what: moves all objects out of a folder of a bucket, if: {command: mv, recursive: true, sources: "*://*"}}
            - &public {effect: infra, action: expose, what: opens resources to everyone, if: {args: ["*public-read*", "*publicRead*"]}}
        sync: &syncs
          flags: {mirror: &mirror_flags [--delete, -d, --delete-removed, --delete-unmatched-destination-objects, --delete-destination, --remove]}
          operands: [sources..., destination]
          emits:
            - &sync
              effect: copy
              from: $sources
              to: $destination
              remote: true
              as_file: true
              keep_existing: true
              mirror: {if: {mirror: true}, unless: {destination: "*:*"}}
            - &mirror {<<: *objects, what: deletes the objects that the source lacks, if: {mirror: true, destination: "*:*"}}
            - *public
    configure:
      commands:
        get: {read_only: true, emits: [{effect: credential, what: cloud credentials, if: {operands: ["*secret*", "*token"]}}]}
        set: {emits: [{effect: system, action: access, what: replaces the user's cloud credentials, if: {operands: "*access_key*"}}]}
        export-credentials: &reveals {read_only: true, emits: [&reveal {effect: credential, what: cloud credentials}]}
        list|list-profiles: *looks
    "*":
      commands:
        get-secret-value|batch-get-secret-value|decrypt: &reveals_secret
          read_only: true
          emits: [&stored {effect: credential, what: a stored secret, unless: [*emulated, {query: [ARN, Name, VersionId]}]}]
        get-parameter*: {read_only: true, emits: [{<<: *stored, if: {args: --with-decryption}}]}
        get-login*|get-authorization-token|get-token|get-session-token|get-federation-token|get-role-credentials|assume-role*: *reveals
        get-function-configuration: {read_only: true, emits: [{<<: *stored, if: {query: "Environment*"}}]}
        get-object: {}
        delete-message*|delete-tags|delete-change-set|delete-item|remove-tags*: {}
        delete-object: {emits: [{<<: *objects, unless: [*harmless, *emulated, {operands: [tmp/*, temp/*]}]}]}
        delete*|batch-delete-*|admin-delete-*|terminate-*|purge-*|deregister-*|release-address|schedule-key-deletion|disable-key:
          emits: [&delete {effect: infra, action: delete, what: deletes cloud resources, target: $operands, unless: [*harmless, *emulated]}]
        change-resource-record-sets: {emits: [{<<: *delete, if: {args: '*"DELETE"*'}}]}
        put-bucket-lifecycle*: {emits: [{<<: *delete, what: sets which objects are deleted automatically}]}
        close-account|leave-organization: {emits: [&account {effect: infra, action: account, what: closes a cloud account}]}
        stop-instances|stop-db-*|detach-volume: {emits: [&stop {<<: *delete, action: stop, what: stops running servers}]}
        stop-logging: {emits: [&unprotect {<<: *delete, action: expose, what: turns off a safeguard}]}
        put-secret-value|update-secret|rotate-secret: {emits: [{<<: *delete, what: replaces a stored secret}]}
        create-access-key|update-access-key|create-login-profile|attach-*-policy|put-user-policy|put-role-policy|add-user-to-group|put-bucket-policy:
          emits: [&grant {<<: *unprotect, what: changes who has access}]
        modify-*-attribute:
          emits: [{<<: *unprotect, what: opens resources to everyone, if: {args: [all, "*Group=all*"]}, unless: {args: [--*remove*, remove, "Remove=*"]}}]
        describe-*|list-*|get-*|head-*|lookup-*|filter-*|validate-*|scan|query|tail|wait|help: *looks
        "*":
          emits:
            - <<: *public
              if: {args: ["*public-read*", "*/AllUsers*", --publicly-accessible, "*Public*=false*", "*Group=all*"]}
            - {<<: *public, if: {args: {all: [--group-names, add, all]}}}
            - {<<: *public, if: {command: "authorize-*-ingress", args: ["*0.0.0.0/0*", "*::/0*"]}}
            - <<: *unprotect
              if: {args: [--no-deletion-protection*, --no-disable-api-termination, --no-enable-termination-protection, "*Status=Suspended*"]}
            - {<<: *stop, if: {args: {all: [[--desired-count, --desired-capacity], "0"]}}}

gcloud:
  flags: {help: [-h], dry_run: [--validate-only], other: [-q, --quiet]}
  options: {other: [--project, --account, --configuration, --format, --filter, --zone, --region, --verbosity]}
  always:
    # The verb comes after any number of groups.
    - <<: &removal {effect: infra, action: delete, what: deletes cloud resources, target: $operands}
      if: {args: [delete, destroy, bulk-delete]}
      unless: {args: [help, list, describe, read, configurations]}
    - <<: *public
      if: {args: {all: [[add-*, create, update, patch], ["*allUsers", "*allAuthenticatedUsers", "*publicRead", "*0.0.0.0/0*"]]}}
      unless: {args: [routes, "*deny*"]}
    - {<<: *removal, action: expose, what: changes who has access, if: [{args: set-iam-policy}, {args: {all: [add-*, "*roles/owner"]}}]}
    - {<<: *removal, action: expose, what: turns off a safeguard, if: {args: --no-deletion-protection}}
  commands:
    alpha|beta: {operands: [argv...], emits: [{effect: exec, argv: [gcloud, $argv]}]}
    projects delete: {emits: [{<<: *account, what: deletes a cloud project and all that is in it}]}
    auth print-*: *reveals
    auth application-default print-*: *reveals
    secrets versions access: {emits: [{effect: credential, what: a stored secret, unless: {args: --out-file*}}]}
    iam service-accounts keys create: &issues_key {emits: [{<<: *removal, action: expose, what: issues a long-lived key}]}
    services disable: &stops {emits: [&stopping {<<: *removal, action: stop, what: stops running servers}]}
    billing projects unlink: *stops
    compute instances stop|reset|suspend: *stops
    sql backups restore: {emits: [{effect: database, action: wipe, what: overwrites a database with a backup}]}
    compute ssh: {options: {line: [--command]}, operands: [host], emits: [{effect: code, language: shell, text: $line, host: $host}]}
    storage: {commands: &bucket_commands {rm|rb|del: *deletes_objects, cp|mv|put|get: *copies, rsync|sync: *syncs, ls|du|stat: *looks}}
    "* list|describe|read|get-value": *looks
    "* * list|describe": *looks
    compute * list|describe: *looks
    compute instances list|describe: *looks
    sql * list|describe: *looks
    projects list|describe: *looks
    auth list: *looks
gsutil|s3cmd|s5cmd|azcopy|b2:
  options: {other: [-o, -h, -x]}
  commands:
    <<: *bucket_commands
    rsync|sync: {<<: *syncs, flags: {mirror: *mirror_flags, dry_run: [-n]}}
    remove: *deletes_objects
    cat: {read_only: true, emits: [{effect: download, url: $operands}]}
    iam|acl|defacl|setacl: {emits: [{<<: *public, if: {args: [allUsers*, allAuthenticatedUsers*, public-read*, --acl-public]}, unless: {args: [-d]}}]}
mc|mcli:
  commands:
    rm|rb: *deletes_objects
    mirror: {emits: [{<<: *objects, if: {args: --remove}}]}
    anonymous set: {emits: [{<<: *public, if: {operands: [public, download, upload]}}]}
rclone:
  flags: {dry_run: [-n], help: [-h]}
  options: {other: [--config, --exclude, --include, --filter, --transfers, --checkers, --min-age, --max-age, --log-file, --bwlimit, --backup-dir]}
  commands:
    delete|deletefile|purge|cleanup:
      emits: [{<<: *objects, if: {operands: "*:*"}}, {effect: delete, path: "$operands|without::", recursive: true}]
    sync|bisync:
      operands: [sources..., destination]
      emits:
        - {<<: *sync, mirror: {unless: [{destination: "*:*"}, {args: --backup-dir*}]}}
        - {<<: *mirror, if: {destination: "*:*"}, unless: {args: --backup-dir*}}
    copy|copyto|move|moveto: {operands: [sources..., destination], emits: [{<<: *sync, mirror: false}]}
    config show|dump: *reveals
    ls*|size|check|about|tree|listremotes: *looks
restic|borg|kopia:
  flags: {dry_run: [-n]}
  emits: [{<<: *removal, what: deletes backups, if: {operands: [forget, prune, delete]}}]

az:
  flags: {help: [-h], dry_run: [--what-if]}
  options: {query: [--query], other: [-n, --name, -g, --resource-group, -o, --output, --subscription]}
  always:
    - {<<: *removal, if: {operands: [delete, delete-batch, purge]}}
    - {<<: *removal, if: {args: --delete-destination*}, unless: {args: "*false"}}
    - {<<: *stopping, if: {operands: [stop, deallocate]}}
    - {<<: *removal, what: deletes all that the template lacks, if: {operands: create, args: {all: [--mode*, "*Complete"]}}, unless: {args: --confirm-with-what-if}}
    - <<: *reveal
      if:
        - {operands: [get-access-token, show-connection-string, list-keys, list-publishing-*, list-connection-strings, generate-sas]}
        - {operands: {all: [[keys, credential, appsettings, connection-string], [list, show]]}}
      unless: {query: ["*.name", "*.keyName", expiresOn]}
    - {<<: *public, if: {args: {all: [[--public-access, --allow-blob-public-access], [blob, container, "true"]]}, operands: [create, update, set-permission]}, unless: {args: ["off", "false"]}}
  commands:
    keyvault secret show: {read_only: true, emits: [{effect: credential, what: a stored secret, unless: {query: [id, name, attributes*]}}]}
    ad sp create-for-rbac: *issues_key
    ad sp|app credential reset: *issues_key
    role assignment create: {emits: [{<<: *removal, action: expose, what: changes who has access, if: {args: [Owner, --role=Owner]}}]}
    storage remove: {emits: [*removal]}
    account list|show: *looks
oci|ibmcloud|aliyun|openstack|scw|hcloud|linode-cli|vultr-cli|civo|exo|databricks|confluent|cf:
  flags: {help: [-h]}
  emits: [{<<: *removal, if: {operands: [delete, delete-*, "*-delete", terminate, destroy, rm, remove, rebuild]}}]
kafka-topics.*|kafka-topics|rpk|rabbitmqctl|rabbitmqadmin:
  emits:
    - {<<: *removal, what: deletes queued messages, if: {args: [--delete, delete, delete_queue, delete_vhost, purge, purge_queue, reset, force_reset]}}
