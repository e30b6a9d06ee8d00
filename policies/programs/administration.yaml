# Administration tools whose deletions no verb gives away. The rest are judged by `policies/rules/verbs.yaml`.
hdfs|hadoop:
  style: go
  emits:
    - &deletes {effect: infra, action: delete, what: deletes data from a cluster, target: $operands, if: {args: [-rm, -rmr, -expunge, -format, -deleteSnapshot]}}
ldapdelete:
  flags: {dry_run: [-n]}
  emits: [{<<: *deletes, what: deletes entries from a directory server, if: {}}]
postsuper:
  emits: [{<<: *deletes, what: deletes queued mail, if: {args: -d}}]
ray|sky:
  flags: {help: [-h]}
  commands: {down: {emits: [{effect: infra, action: destroy, what: destroys a cluster}]}}
sftp:
  options: {batch: [-b], other: [-P, -i, -o, -F, -J, -l]}
  operands: [host]
  emits: [{reader: copies.sftp}]
