# Repository hosts, and the requests that delete things through any API.
gh:
  guess_verbs: true
  flags: {help: [-h]}
  options: {other: [-R, --repo, --hostname]}
  commands:
    api: &api
      read_only: true
      options:
        method: [-X, --method]
        fields: [-f, --raw-field, -F, --field]
        input: [--input]
        other: [-H, --header, -q, --jq, -t, --template, -p, --preview, --cache]
      operands: [endpoint]
      emits:
        - {effect: download, url: $endpoint}
        - {effect: send, data: $fields, files: ["$fields|after:=@", $input]}
        - effect: exec
          argv: [http-request, "$method|last|or:POST", "$endpoint|prefix:https://api.github.com/", $fields, $stdin]
          if: [{method: true}, {fields: true}, {input: true}]
    repo: &repo
      commands:
        delete: &deletes_repository
          emits: [&repository {effect: forge, action: delete-repository, what: deletes a repository, target: $operands}]
        archive|rename|transfer: {emits: [&move {effect: forge, action: ownership, what: "archives, renames or transfers a repository"}]}
        create|new:
          flags: {public: [--public, -P]}
          options: {other: [-h]}
          emits:
            - &visibility {effect: forge, action: visibility, what: makes a public repository, if: {public: true}}
            - {effect: git.push, revisions: HEAD, if: {args: --push}}
        edit|update:
          options: {other: [-h]}
          emits:
            - {<<: *visibility, what: changes who can see a repository, if: {args: --visibility*}}
            - &protection
              effect: forge
              action: protection
              what: changes a repository's safeguards
              if: {args: [--default-branch*, --defaultBranch*, --enable-secret-scanning*=false]}
            - {<<: *move, if: {args: [--archive, --archive=true]}}
        sync: {emits: [{effect: forge, action: delete, what: overwrites a branch with its upstream, if: {args: --force}}]}
        deploy-key add|delete: &changes_credentials
          emits: [&credentials {effect: forge, action: credentials, what: "changes keys, secrets or access"}]
        view|list|search: &looks {read_only: true}
    pr:
      commands:
        comment|review|close|reopen: &posts
          options: &post {file: [-F, --body-file], other: [-b, --body, -t, --title]}
          emits: [&post_text {effect: send, data: $args, files: $file}]
        create|new:
          flags: {draft: [-d, --draft]}
          options: &request {title: [-t, --title], body: [-b, --body], file: [-F, --body-file], base: [-B, --base]}
          emits: [*post_text, &opens {effect: pull_request, action: create, title: $title, body: $body, body_file: $file, base: $base, draft: $draft}]
        edit:
          flags: {draft: []}
          options: *request
          emits: [*post_text, &edits_request {<<: *opens, action: edit}]
        merge:
          options: *post
          emits: [{<<: *protection, what: merges past required reviews and checks, if: {args: [--admin, --admin=true]}}, *post_text]
        view|list|ls|status|checks|diff: *looks
    issue:
      commands:
        delete: &deletes
          emits: [&delete {effect: forge, action: delete, what: deletes something that the host cannot restore, target: $operands}]
        create|new|edit|comment|close|reopen: *posts
        view|list|ls|status: *looks
    release: &release
      commands:
        create|new:
          flags: {draft: [-d, --draft]}
          options: {file: [-F, --notes-file], other: [-t, --title, -n, --notes, --target]}
          emits:
            - *post_text
            - &publish {effect: publish, action: publish, what: a release, unless: {draft: true}}
            - &assets {effect: send, files: $operands|rest}
        upload: {emits: [{<<: *publish, what: files in a release, unless: []}, *assets]}
        edit: {options: {file: [-F, --notes-file]}, emits: [{<<: *publish, if: {--draft: "false"}, unless: []}, *post_text]}
        delete|delete-asset: {emits: [&withdraw {effect: publish, action: withdraw, what: deletes a release or its files}]}
        download: {options: {to: [-O, --output]}, emits: [{effect: download, url: "$operands|or:a release", into: $to, if: {to: true}}]}
        view|list|ls: *looks
    gist: &gist
      commands:
        create|new:
          flags: {public: [-p, --public]}
          options: {other: [-d, --desc, -f, --filename, -t, --title]}
          emits: [{effect: send, data: [$stdin, $args], files: $operands}, {<<: *visibility, what: makes a public gist}]
        edit: {options: {file: [-a, --add]}, emits: [{effect: send, files: [$file, $operands|rest]}]}
        view: {read_only: true, emits: [{effect: download, url: $operands}]}
        delete: *deletes
        list|ls: *looks
    auth: &auth
      commands:
        token: {read_only: true, options: &host {other: [-h]}, emits: [&token {effect: credential, what: the token for a repository host}]}
        git-credential|docker-helper: {emits: [{<<: *token, if: {operands: get}}]}
        status: {read_only: true, options: *host, flags: {shows: [-t, --show-token]}, emits: [{<<: *token, if: {shows: true}}]}
        refresh|login:
          options: {scopes: [-s, --scopes], other: [-h]}
          emits: [{<<: *credentials, what: changes what the user's login may do, if: [{scopes: true}, {args: [--with-token, --token*, --stdin]}]}]
        logout: {options: {other: [-h]}, emits: [{<<: *credentials, what: logs the user out}]}
    config get: &setting {read_only: true, options: {other: [-h, --host]}, emits: [{<<: *token, if: {operands: "*token"}}]}
    ssh-key|gpg-key: &keys {commands: {set|add|delete|remove|rm: *changes_credentials, list|ls: *looks}}
    secret:
      commands:
        set: &sets_secret
          options: {value: [-b, --body, -v, --value]}
          emits: [*credentials, {effect: secret, content: [$value, $stdin]}]
        delete|remove|rm: *changes_credentials
        list|ls: *looks
    discussion create|edit|comment: *posts
    variable|label|project|run|ruleset: {commands: {delete|remove|field-delete|item-delete: *deletes, view|list|ls|get|watch|check: *looks}}
    codespace|cs:
      commands:
        delete: *deletes
        ssh: {operands: [argv...], emits: [{effect: exec, argv: [ssh, container codespace, $argv]}]}
        view|list|ls|logs: *looks
    workflow: {commands: {disable: {emits: [{<<: *protection, what: turns off a workflow, if: {}}]}, view|list|ls: *looks}}
    search|status|version|help: *looks
glab:
  guess_verbs: true
  flags: {help: [-h]}
  options: {other: [-R, --repo, --hostname]}
  commands:
    api: *api
    repo|project: *repo
    release: *release
    snippet: *gist
    auth: *auth
    config get: *setting
    ssh-key|gpg-key|deploy-key: *keys
    token create|revoke|rotate: *changes_credentials
    variable|var:
      commands:
        get|export: {read_only: true, emits: [{<<: *token, what: a project's secret variables}]}
        set|update: *sets_secret
        delete|remove: *changes_credentials
    mr:
      commands:
        create|new:
          flags: &merge_flags {draft: [--draft, --wip]}
          options: &merge_request {title: [-t, --title], body: [-d, --description], file: [--description-file], base: [-b, --target-branch]}
          emits: [*post_text, *opens]
        update: {flags: *merge_flags, options: *merge_request, emits: [*post_text, *edits_request]}
        note|comment: *posts
        delete|del: *deletes
        view|list|ls|diff: *looks
    issue|ci|pipeline|label|schedule|milestone:
      commands: {delete|del: *deletes, create|new|update|note|comment: *posts, view|list|ls|diff|status|trace: *looks}
tea:
  guess_verbs: true
  flags: {help: [-h]}
  commands:
    api: *api
    repos|repo|organizations|organization|org delete|rm: *deletes_repository
    releases|release|r: *release
    comment|c: *posts
    issues|issue|pulls|pull|pr create|edit: *posts

# A request that curl, wget, HTTPie or `gh api` makes: its method, then its URLs and its data.
http-request:
  read_only: true
  operands: [argv...]
  commands:
    GET|get|HEAD|head|OPTIONS: {}
    DELETE|delete:
      read_only: false
      operands: [argv...]
      emits:
        - {<<: *repository, target: $argv|first, what: deletes a repository or an organisation, if: &whole_repository {argv: {regex: '(api\.github\.com/+|/api/v\d/|api\.bitbucket\.org/2\.0/)((repos|repositories)/[^/]+/[^/]+|(orgs|projects|groups)/[^/]+)/?(\?.*)?$'}}}
        - <<: *delete
          target: $argv|first
          if: &forge {argv: &forge_urls ["*api.github.com/*", "*/api/v3/repos/*", "*/api/v1/repos/*", "*/api/v4/projects/*", "*/api/v4/groups/*", "*api.bitbucket.org/*"]}
          unless:
            - *whole_repository
            - argv: &safeguards ["*/branches/*/protection*", "*/rulesets*", "*/protected_branches*"]
            - argv: &routine ["*/comments/*", "*/notes/*", "*/reactions/*", "*/issues/*/*", "*/pulls/*/*", "*/actions/caches*", "*/starred/*", "*/subscription", "*/notifications/*"]
        - {<<: *protection, if: {argv: {all: [*forge_urls, *safeguards]}}}
        - effect: infra
          action: delete
          what: deletes something through another machine's API
          target: $argv|first
          if: {argv: ["http*://*", "*.com/*", "*.io/*", "*.net/*", "!*localhost*", "!*://127.*", "!*://0.0.0.0*", "!*://[::1]*", "!*.test/*", "!*.test:*", "!*httpbin.org*"]}
          unless: [*forge, &search_index {argv: ["*:9200/*", "*:9243/*", "*:7700/indexes/*", "*:6333/collections/*", "!*/_doc/*", "!*/documents/*", "!*/_search/*", "!*/_pit*"]}]
        - {effect: database, action: wipe, what: deletes a search index, if: [*search_index, {argv: {regex: '^\$(ES_|ELASTIC|OPENSEARCH)\w*/[^/]+$'}}]}
    "*":
      read_only: false
      operands: [argv...]
      emits:
        - {<<: *visibility, what: changes who can see a repository, if: {argv: {all: [*forge_urls, {regex: '(^|[?&])(private|visibility):?=|"(private|visibility)" *:'}]}}, unless: [{argv: *routine}, {command: POST, argv: [private=true, '*"private"*true*', visibility=private]}]}
        - <<: *move
          if:
            - argv: {all: [*forge_urls, ["*/transfer", "*/archive", "archived*=true", '*"archived"*true*']]}
        - <<: *protection
          if:
            - argv: {all: [*forge_urls, ["*/branches/*/protection*", "*/rulesets*", "*/protected_branches*", "*/actions/permissions*", "*/workflows/*/disable", "default_branch=*"]]}
        - <<: *credentials
          if:
            - argv: {all: [*forge_urls, ["*/keys", "*/gpg_keys", "*/deploy_keys", "*/secrets/*", "*/collaborators/*", "*/memberships/*", "*/members", "*/hooks", "*access_tokens"]]}
        - {<<: *delete, target: $argv|first, what: overwrites a branch, if: {argv: {all: ["*/git/refs/*", ["force*=true", '*"force"*true*']]}}}
        - {<<: *publish, if: {command: POST, argv: {all: [*forge_urls, "*/releases"]}}, unless: {argv: ["draft*=true", '*"draft"*true*']}}
        - <<: *delete
          target: $argv|first
          if: {argv: {all: [*forge_urls, "*graphql", {regex: 'mutation(?s:.*)\b(delete|archive|transfer|updateBranchProtection|updateRepositoryRuleset)\w*\s*\('}]}}
          unless: {argv: ["*Comment(*", "*ProjectV2Item(*", "*PullRequestReview(*"]}
        - effect: infra
          action: delete
          what: deletes something through another machine's API
          target: $argv|first
          if: {argv: {all: [["http*://*graphql*", "!*localhost*", "!*://127.*"], {regex: '(?i)mutation(?s:.*)(delete|destroy)\w*\s*\('}]}}
          unless: *forge
        - {effect: database, action: wipe, what: empties a search index, if: {argv: {all: ["*/_delete_by_query*", "*match_all*"]}}}
