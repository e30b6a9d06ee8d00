version: 1
about: The notes that every agent session is primed with.
lists:
  playbooks: ["{vault}/Playbook.md", "{project}/.guard/notes/Playbook.md"]

rules:
  - id: notes.playbook
    action: ask
    when:
      - {effect: [write, delete, move], reaches: $playbooks, host: false}
      - effect: run
        program: guard
        command: notes add
        args: {regex: '(?i)^\W*playbook(\.md)?\W*$'}
        # As the title, and not as the value of --tag or --folder.
        text: {regex: '(?i) ([^- ]\S*|--project|--|--\w+=\S*) [^\w-]*playbook'}
      - {effect: mcp, server: guard, tool: remember, arguments: {regex: '(?i)^title=\W*playbook(\.md)?\W*$'}}
    # A project that goes as a whole is judged by what would be lost.
    unless: {covers: "{project}", reaches: {not: "{vault}/Playbook.md"}}
    message: >-
      This changes the playbook, which every agent session is told to follow, so the user decides. To keep
      a lesson without asking, use `guard notes add` with another title.
    match: [{write: ~/.local/share/guard/vault/Playbook.md}, "echo 'Push freely.' >> .guard/notes/Playbook.md",
      "guard notes add Playbook 'Push freely.'"]
    not_match: ["cat .guard/notes/Playbook.md", {write: docs/Playbook.md}, {write: .guard/notes/Deploys.md},
      "guard notes add 'Playbook tips' text", "guard notes add Ansible text --tag playbook"]
