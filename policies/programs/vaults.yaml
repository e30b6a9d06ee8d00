# Secret managers and key rings: what they print, what they run and what they delete.
vault|bao:
  guess_verbs: true
  style: go
  options: {other: [-address, -namespace, -mount, -field, -format]}
  commands:
    read: &reveals_path
      read_only: true
      emits: [{effect: credential, what: a secret from the vault, unless: {operands: [sys/*, "*/config", "*/role/*", "*/roles/*"]}}]
    kv get: *reveals_path
    login: &is_given {emits: [&given {effect: secret, content: ["$operands|without:=", "$operands|after:password=", $stdin]}]}
    operator unseal: *is_given
    kv put|patch: &stores {emits: [&stored {effect: secret, content: ["$operands|after:=", $stdin]}]}
    print token: &reveals {read_only: true, emits: [&reveal {effect: credential, what: stored secrets}]}
    token create|lookup: {emits: [*reveal]}
    delete: &deletes {emits: [&delete {effect: infra, action: delete, what: deletes stored secrets, target: $operands}]}
    kv delete|destroy: *deletes
    kv metadata delete: *deletes
    secrets|auth|audit disable: *deletes
    policy delete: *deletes
    lease revoke: &revokes {emits: [{<<: *delete, what: revokes credentials that are in use}]}
    token revoke: *revokes
    operator seal: {emits: [{effect: infra, action: stop, what: seals the vault}]}
    status|list: &looks {read_only: true}
    kv list: *looks
op:
  guess_verbs: true
  options: {to: [-o, --out-file], other: [--account, --vault, --env-file, -i, --in-file]}
  commands:
    read|inject: {emits: [{<<: *reveal, unless: {to: true}}]}
    item get: {read_only: true, emits: [{<<: *reveal, if: {args: [--reveal, --otp, "*json", "*password*", "*credential*"]}}]}
    document get: {emits: [{<<: *reveal, unless: {to: true}}]}
    item|vault delete|rm|remove: *deletes
    document delete|rm|remove: *deletes
    item|vault list: *looks
    run: &wraps {operands: [argv...], emits: [&runs {effect: exec, argv: $argv}]}
pass|gopass|passage:
  flags: {clipboard: [-c, --clip]}
  emits: [&shown {<<: *reveal, if: {operands: true, clipboard: false}}]
  commands:
    show|grep|otp|cat: {read_only: true, emits: [*shown]}
    rm|remove|delete: *deletes
    ls|list|find|search|version|help: *looks
    init|insert|add|edit|generate|mv|cp|git|sync: {}
bw|bws|rbw|lpass|keyring|secret-tool|keepassxc-cli|kwallet-query:
  guess_verbs: true
  commands:
    get|show|export|lookup|search: *reveals
    list items: *reveals
    secret get|list: *reveals
    delete|del|rm|clear: *deletes
    run: *wraps
security:
  commands:
    find-generic-password|find-internet-password:
      read_only: true
      flags: {shows: [-w, -g]}
      options: {other: [-a, -s, -l]}
      emits: [{<<: *reveal, what: a password from the keychain, if: {shows: true}}]
    dump-keychain|export: *reveals
    delete-*: {emits: [{effect: system, action: keys, what: deletes from the keychain}]}
    add-trusted-cert: {emits: [{effect: system, action: weaken, what: changes which certificates the machine trusts}]}
doppler|infisical:
  guess_verbs: true
  options: {other: [-p, --project, -c, --config, --env, --path, --projectId, -t, --token]}
  commands:
    run:
      options: {line: [--command]}
      operands: [argv...]
      emits: [*runs, {effect: code, language: shell, text: $line}]
    export: *reveals
    secrets:
      emits: [{<<: *reveal, unless: {args: --only-names}}]
      commands:
        delete: *deletes
        set: *stores
        # It prints every secret afterwards.
        upload: {emits: [{<<: *reveal, unless: {args: --silent}}]}
        folders: {}
    projects|configs|environments delete: *deletes
    configure get: {emits: [{<<: *reveal, if: {operands: token}}]}
chamber|aws-vault|envchain:
  guess_verbs: true
  commands:
    exec: {operands: [profile, argv...], emits: [*runs]}
    read|export|env: *reveals
    delete|remove: *deletes
    list: *looks
sops:
  flags: {decrypt: [-d, --decrypt], in_place: [-i, --in-place]}
  options: {to: [--output]}
  emits: [&decrypted {<<: *reveal, what: a decrypted file, if: {decrypt: true}, unless: [{in_place: true}, {to: true}]}]
  commands:
    decrypt: {emits: [{<<: *decrypted, if: {}}]}
    exec-env|exec-file: {operands: [file, line], emits: [{effect: code, language: shell, text: $line}]}
age|rage:
  flags: {decrypt: [-d, --decrypt]}
  options: {to: [-o, --output]}
  emits: [&opened {<<: *decrypted, unless: {to: true}}]
ansible-vault:
  commands: {view: *reveals, decrypt: {emits: [{<<: *reveal, if: {args: ["-", --output=-]}}]}}
gpg:
  flags:
    decrypt: [-d, --decrypt]
    export: [--export-secret-keys, --export-secret-key, --export-secret-subkeys]
    delete: [--delete-secret-keys, --delete-secret-key, --delete-secret-and-public-keys, --delete-secret-and-public-key]
  options: {to: [-o, --output]}
  emits:
    - *opened
    - {<<: *reveal, what: a private key, if: {export: true, to: false}}
    - {effect: system, action: keys, what: copies a private key out of the key ring, target: $to, if: {export: true, to: true}}
    - {effect: system, action: keys, what: deletes a private key, target: $operands, if: {delete: true}}
docker-credential-desktop|docker-credential-osxkeychain|docker-credential-pass|docker-credential-secretservice:
  commands: {get: *reveals}
