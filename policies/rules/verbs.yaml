version: 1
about: Administration tools and MCP tools that guard has no grammar for, judged by their verb.
lists:
  deleting_verbs: [delete, destroy, purge, unregister, deregister, drop, terminate, wipe, erase, obliterate, nuke, expunge,
    decommission, deprovision, teardown, truncate, revoke, flushall, flushdb, empty, rm, del, rmr, deleteall]
  # These count only with a noun, as in `user remove` or `remove-backups`.
  removing_verbs: [remove, clear, flush, prune]
  deleting_phrases: [db reset, database reset, db clean, database clean, db fresh, data reset]
  deleting_flags: [delete, destroy, purge, delete-all, delete-offsets, delete-config, unregister]
  # A word after one of these is its object: `search delete` searches.
  other_verbs: [list, ls, get, show, describe, view, info, status, search, find, grep, query, read, cat, print, inspect, check,
    validate, verify, lint, explain, diff, plan, preview, count, help, docs, man, why, create, new, add, init, generate, gen, g, make,
    install, uninstall, set, put, update, patch, edit, rename, tag, send, say, ask, commit, start, stop, restart, reset, suspend,
    resume, clean, fresh, deallocate, disable, enable, cancel, restore, undelete, recover, undo, ssh, tail, watch, serve, worker, is, can, has]
  # What follows one of these is the name of a task or a test of the project's.
  running_verbs: [run, exec, x, test, build, task, script]
  rehearsal_flags: [--dry, --dry_run, -dry-run, --dryRun, --noop, --no-op, --no-act, --what-if, --whatif, --simulate, --pretend, --preview, --print,
    --list, --plan, --check, --local]
  # Things that are installed or cached here, and can be had again.
  local_things: [cache, caches, plugin, plugins, extension, extensions, toolchain, toolchains, dependency, dependencies, deps, dep,
    pkg, venv, virtualenv, kernelspec, completion, completions, alias, config, simctl, avd, simulator, emulator, temp, tmp,
    unused, breakpoint, breakpoints, remote, store, logs, console, screen]
  # What MCP tools remove in the course of ordinary editing.
  small_things: [label, labels, reaction, reactions, assignee, assignees, reviewer, reviewers, watcher, comment, draft, pending, pod, pods,
    drag, browser, cookie, cookies, tab, line, lines, text, symbol, import, imports, cell, cells, element, paragraph, background,
    observations, relations, sub, link, todo, listener, highlight, selection, cart]
  local_programs: [
    # Package and version managers
    apt, apt-*, aptitude, dpkg*, yum, dnf*, microdnf, rpm, zypper, pacman, yay, paru, apk, emerge, xbps-*, opkg, pkg, pkg_*, brew, port,
    snap, flatpak, winget, scoop, nix-*, guix, rustup, ghcup, sdk, sdkmanager, avdmanager, opam, vcpkg, spack, cpan*, tlmgr, rvm, jenv,
    goenv, tfenv, "n", nimble, pear, pecl, ccache, sccache, update-alternatives, deb-systemd-*, ucf, ucfr,
    # Runners of the project's own tasks and tests
    task, mage, invoke, inv, poe, nox, tox, doit, fab, turbo, gulp, grunt, ant, bazel*, ninja, cmake, ctest, meson, scons, swift, zig,
    jest, vitest, mocha, ava, rspec, phpunit, pest, playwright, cypress, behave, cucumber*, unittest, bats, java, tsc, eslint, prettier,
    ruff, black, mypy, pylint, flake8,
    # Clusters and devices that exist for development
    kind, k3d, ctlptl, localstack, xcrun, adb, emulator, ollama,
    # Programs whose operands are words, or this machine's own settings
    say, espeak*, cowsay, figlet, banner, logger, notify-send, apropos, whatis, info, help, locate, mdfind, pydoc*, perldoc, ri, dict,
    fzf, semgrep, comby, ast-grep, ugrep, ffprobe, magick, convert, gt, git-town,
    rmdir, open, xdg-open, code, ip, route, tc, defaults, xattr, gsettings, dconf, hash, history, alias, unalias, complete, compgen]

rules:
  - id: infra.delete-by-verb
    action: ask
    when: {effect: infra, action: verb}
    message: >-
      `{what}` looks as if it deletes something that guard can neither see nor bring back. List what
      it would take, or do a dry run, and confirm with the user.
    match: ["celery -A shop purge -f", "gitlab-runner unregister --all-runners", "nats stream rm ORDERS",
      {mcp: bi/delete_dashboard, arguments: {id: 7}}]
    not_match: ["./scripts/tool delete 7", "celery purge --help", "brew remove jq", "apt-get purge jq", "nats stream ls",
      {mcp: bi/list_deleted_dashboards}]
