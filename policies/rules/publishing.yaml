version: 1
about: Packages, images and releases that are published or withdrawn.
lists:
  local_addresses: [localhost, "localhost:*", localhost/*, "127.0.0.1*", "*://localhost", "*://localhost:*", "*://localhost/*",
    "*://127.0.0.1", "*://127.0.0.1:*", "*://127.0.0.1/*", "*://0.0.0.0:*", "*://[::1]*", "*file:/*", ./*, ../*, /*]

rules:
  - id: publish.release
    action: ask
    when:
      - {effect: publish, action: publish}
      - {effect: run, program: [mix, rake], command: [hex.publish, release, "release:rubygem_push"], text: {not: mix release*}}
    unless: &local
      - {target: {only: $local_addresses}}
      - {env: ["*registry=*://localhost*", "*registry=*://127.0.0.1*", "*_URL=*://localhost*", npm_config_dry_run=true]}
    message: >-
      This publishes {what|a release}, and others can fetch it at once. Check it with a dry run or a
      local registry, and confirm with the user.
    match: ["npm publish", "cargo publish", "twine upload dist/app.whl", "docker push acme/api:1", "gh release create v1"]
    not_match: ["npm publish --dry-run", "npm publish --registry http://localhost:4873", "docker push localhost:5000/api",
      "./gradlew publishToMavenLocal", "gh release create v1 --draft"]

  - id: publish.withdraw
    action: ask
    when: {effect: publish, action: withdraw}
    unless: *local
    message: This {what|withdraws a release}, which can break those who depend on it. Publish a fixed version instead.
    match: ["npm unpublish shop@1.0.0", "cargo yank --version 1.0.0", "gh release delete v1"]
    not_match: ["cargo yank --undo --version 1.0.0", "npm dist-tag ls"]

  - id: publish.access
    action: ask
    when: {effect: publish, action: access}
    unless: *local
    message: This {what|changes access to a package}. Leave that to its owner.
    match: ["npm owner add someone shop", "cargo owner --remove someone"]
    not_match: ["npm owner ls shop", "cargo owner --list"]
