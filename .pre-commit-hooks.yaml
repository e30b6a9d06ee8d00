- id: guard
  name: guard
  description: Check the staged changes against guard's rules, and for secrets.
  entry: guard check --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]

- id: guard-commit-message
  name: guard (commit message)
  description: The same, with the rules on the commit's message.
  entry: guard check --staged --message-file
  language: python
  always_run: true
  stages: [commit-msg]
