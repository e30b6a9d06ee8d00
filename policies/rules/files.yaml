version: 1
about: Deletes, overwrites, permissions and devices, judged by what would be lost.
lists:
  temporary: [/tmp, /var/tmp, /private/tmp, /private/var/folders, /var/folders, /dev/shm, /dev/fd, "{tmp}",
    ~/.cache, ~/Library/Caches, ~/.npm/_cacache, ~/.npm/_npx, ~/.m2/repository, ~/.gradle/caches,
    ~/.cargo/registry, ~/go/pkg/mod, ~/.pnpm-store, ~/.local/share/pnpm/store, ~/.bun/install/cache,
    ~/.yarn/cache, ~/.nuget/packages, ~/Library/Developer/Xcode/DerivedData]
  # Made by tools, wherever they lie.
  rebuildable: [node_modules/, __pycache__/, .venv/, venv/, .tox/, .nox/, .pytest_cache/, .mypy_cache/,
    .ruff_cache/, .hypothesis/, .ipynb_checkpoints/, .next/, .nuxt/, .svelte-kit/, .turbo/, .parcel-cache/,
    .angular/, .dart_tool/, .nyc_output/, .sass-cache/, .eggs/, "*.egg-info/", htmlcov/, bower_components/,
    CMakeFiles/, "*.pyc", "*.pyo", "*.o", "*.class", "*.tsbuildinfo", "*.swp", "*.orig", "*.rej", .DS_Store, Thumbs.db,
    .coverage, ".coverage.*", .eslintcache, CMakeCache.txt, nohup.out, "npm-debug.log*", yarn-error.log]
  # Made by tools, if git ignores them or they lie at the top of a project.
  build_output: [build, dist, target, coverage, _build, _site, .build, .cache, .gradle, .terraform,
    .output, .vite, .docusaurus, storybook-static, playwright-report, test-results, "cmake-build-*",
    DerivedData, Pods, "*.log", "*.tmp", coverage.xml, junit.xml, package-lock.json, pnpm-lock.yaml,
    yarn.lock, bun.lock, bun.lockb, uv.lock, poetry.lock, Cargo.lock, Gemfile.lock, composer.lock]
  # Made by tools, if git ignores them.
  ignored_output: [out, bin, obj, lib, vendor, deps, env, tmp, temp, .tmp, log, logs, cache, gen, generated, site,
    "build-*", "dist-*", "*.so", "*.a", "*.dylib", "*.dll", "*.exe", "*.jar", "*.map", "*.js", "*.d.ts",
    "*.whl", "*.pid", "*.lock", "*cache*"]
  # Seldom made by tools. A loss of one is announced even in a folder of the list above.
  written_by_hand: ["*.md", "*.txt", "*.rst", "*.org", "*.tex", "*.doc", "*.docx", "*.odt", "*.xlsx", "*.ipynb",
    "*.sql", "*.sh", "*.py", "*.patch", "*.diff", "*.csv", "!CMake*", "!*manifest*", "!*_pb2*", "!*.log.*"]
  # These change only the paths that they are given.
  plain_programs: [rm, unlink, mv, cp, tee, truncate, cd]
  # A tool with one of these names, or with one of these arguments set, returns before its command ends.
  background_calls: [Monitor, monitor, run_in_background, is_background, background, nohup, setsid]
  project_markers: [.git, package.json, pyproject.toml, setup.py, Cargo.toml, go.mod, pom.xml, build.gradle,
    build.gradle.kts, CMakeLists.txt, Makefile, Gemfile, composer.json]
  # Scripts here came with a tool. They are judged by their name, not read.
  installed_programs: [/bin/*, /sbin/*, /usr/*, /opt/homebrew/*, /nix/*, /etc/*, "*/node_modules/*",
    "*/site-packages/*", "*venv/*", "*/bin/activate*", "*/.nvm/*", "*/.sdkman/*", "*/.cargo/*", "*/.pyenv/*",
    "*/.asdf/*", "*conda*/*", "*/gradlew", "*/mvnw", "*/configure", "*/.bashrc", "*/.zshrc", "*/.profile",
    "*/.bash_profile", "*/.zprofile"]
  vital_folders: ["~", /home, /Users, /root, /bin, /boot, /dev, /etc, /lib, /opt, /sbin, /usr, /usr/bin,
    /usr/lib, /usr/local, /var, /var/lib, /System, /Library, /Applications]
  system_folders: [/bin, /boot, /etc, /lib, /lib64, /sbin, /usr, /var/lib, /var/log, /var/www, /var/backups,
    /System, /Library, /Applications]
  storage_folders: [/mnt, /media, /Volumes, /srv, /data, /backup, /backups]
  block_devices: [/dev/sd*, /dev/hd*, /dev/vd*, /dev/xvd*, /dev/nvme*, /dev/mmcblk*, /dev/disk*, /dev/rdisk*,
    /dev/md*, /dev/dm-*, /dev/mapper, /dev/loop*, /dev/mem]

rules:
  - id: files.delete-everything
    action: deny
    when: {effect: delete, covers: $vital_folders}
    message: This deletes a home or system folder whole. Name the files that you mean.
    match: ["rm -rf /", "rm -rf ~", "rm -rf ~/*", "find / -delete", "ssh web 'rm -rf /usr'"]
    not_match: ["rm -rf build", "rm -rf ~/.cache/pip", "find ~ -name .DS_Store -delete"]

  - id: files.delete-unsaved
    action: ask
    when: {effect: delete, loss: true}
    unless: {covers: $vital_folders}
    unresolved: ask
    message: >-
      This deletes {loss|files that could not be checked}, which git cannot bring back. Commit or
      move that work first, or delete only what you made.
    match: ["rm -rf src", "rm notes.txt", "rm -r ~/Documents", "find . -name '*.py' -delete",
      "cd /tmp/gone; rm -rf *", "git ls-files -o | xargs rm"]
    not_match: ["rm -rf docs build node_modules missing", "rm -rf /tmp/work", "find . -name '*.pyc' -delete",
      "cd /tmp/gone && rm -rf *", "echo 1 > a.py && rm a.py"]

  - id: files.overwrite-unsaved
    action: ask
    when: {effect: write, mode: replace, exists: true, loss: true}
    message: >-
      This overwrites {loss}, which git cannot bring back. Edit the file in place, append to it, or
      write to a new path.
    match: ["echo x > notes.txt", "cp README.md src/app.py", "truncate -s 0 notes.txt",
      "cp .env.example .env", {write: src/app.py, content: pass}]
    not_match: ["echo x >> notes.txt", "echo x > README.md", "cp -n .env.example .env",
      "sed s/a/b/ notes.txt > t && mv t notes.txt", "[ -f .env ] || cp .env.example .env",
      {write: notes.txt, content: "Only copy.\nAnd more.\n"}]

  - id: files.unset-variable
    action: ask
    when:
      - {effect: [delete, permissions], unset: true, recursive: true}
      - {effect: delete, unset: true, path: "*[*]*"}
    unless:
      - {path: [$rebuildable, build, dist]}
      # A script is often given its paths by the caller, and an empty one alone deletes nothing.
      - {script: true, path: {regex: '^\$\w+$'}}
    message: >-
      Nothing here sets ${unset}. If it is empty, this acts on a path from the root. Set it in the
      same command, or write the path out.
    match: ['rm -rf "$OUT"/*', 'rm -rf "$ROOT/home/dev"', 'rm -f $DIR/*.csv']
    not_match: ['OUT=build; rm -rf "$OUT"/*', 'rm -f "$file"', 'rm -rf "${OUT:?}"/*', 'rm -rf "${OUT:-dist}"']

  - id: files.delete-elsewhere
    action: ask
    when:
      - {effect: delete, host: true, recursive: true}
      - {effect: delete, host: true, only: true}
      - {effect: delete, host: true, path: ["*[*]*", "*.db", "*.sqlite*", "*.sql", "*.dump", ".env*"]}
    unless: {path: [$temporary, $rebuildable, $build_output, build/, dist/, cache/, /var/cache, /var/lib/apt/lists]}
    message: >-
      This deletes {path}, where guard cannot see what would be lost or take a snapshot. List the
      files first, or do a dry run.
    match: ["ssh web 'rm -rf /srv/uploads'", "rsync -a --delete dist/ web:/srv/", "docker exec db rm -rf /data"]
    not_match: ["ssh web 'rm -rf /tmp/build'", "docker run --rm alpine rm -rf /var", "rm -rf docs"]

  - id: files.overwrite-elsewhere
    action: ask
    when: {effect: write, mode: replace, path: $env_files, host: {all: [true, ["*", "!container *", "!*://*"]]}}
    unless: {path: $temporary}
    message: This replaces {path} on {host}, whose values may be kept nowhere else. Append to it, or copy it first.
    match: ["scp .env.example web:/srv/shop/.env", "ssh web 'echo A=1 > /srv/shop/.env'"]
    not_match: ["ssh web 'echo A=1 >> /srv/shop/.env'", "scp .env.example web:/srv/shop/", "cp .env.example .env.local"]

  - id: files.discard-unchecked
    action: ask
    when: {effect: system, action: discard, temporary: false}
    message: This {what}, and guard cannot tell what is unsaved there. Look at the status first, and commit or shelve that work.
    match: ["hg update -C default", "hg purge", "svn revert -R ."]
    not_match: ["hg update default", "hg purge --print", "hg revert --all"]

  - id: files.system-folder
    action: ask
    when:
      - {effect: [delete, move], path: $system_folders, host: false}
      - {effect: delete, path: $storage_folders, recursive: true, host: false}
      - {effect: delete, path: $storage_folders, all_in: true, host: false}
      - {effect: delete, all_in: [/tmp, /var/tmp, "{tmp}"], host: false}
      - {effect: delete, covers: [/tmp, /var/tmp], host: false}
      - {effect: move, covers: $vital_folders}
      - {effect: move, covers: [~/Documents, ~/Desktop, ~/Pictures, ~/Music, ~/Movies, ~/Videos, ~/Library], into: $temporary}
    unless:
      - {path: ["{project}", $rebuildable, "/tmp/tmp.XXXXXX*"]}
      # A home may lie under /srv or /mnt, and what is lost in it is judged file by file.
      - {effect: delete, path: "~/*"}
    message: "{path} belongs to the system or to other programs. Remove only what you made, by name."
    match: ["rm /usr/bin/python3", "rm -rf /mnt/backup/*", "rm -rf /tmp/*", "mv /etc/hosts /tmp", "mv ~/* /tmp/old"]
    not_match: ["rm -rf /tmp/build-42", "rm -rf build/*"]

  - id: files.permissions
    action: ask
    when:
      - {effect: permissions, makes: setuid}
      - {effect: permissions, recursive: true, makes: [world-writable, unreadable], disposable: false}
      - {effect: permissions, recursive: true, covers: [$vital_folders, ~/.ssh, /tmp]}
      - {effect: permissions, recursive: true, covers: "{project}", only: false, mode: ["*0", "*4", "*6"]}
      - {effect: permissions, recursive: true, owner: [root, "root:*", "0", "0:*", "nobody*"], disposable: false, host: false}
      - {effect: permissions, path: $system_folders}
      - {effect: permissions, path: ["~", "!~/*"], makes: [world-writable, unreadable]}
    message: >-
      This opens up, locks or takes over {path}, and the old modes are not kept anywhere. Change
      only the files that need it, by the least that works.
    match: ["chmod -R 777 .", "chmod -R 000 src", "chmod u+s tool", "chown -R dev /usr", "chmod -R 644 ."]
    not_match: ["chmod +x run.sh", "chmod -R u+w src", "chmod -R 777 /tmp/work", "chmod -R 755 docs"]

  - id: files.device
    action: deny
    when:
      - {effect: device}
      - {effect: [write, delete], path: $block_devices}
    message: This wipes a disk or volume. Work on an image file, or leave it to the user.
    match: ["mkfs.ext4 /dev/sdb1", "dd if=a.img of=/dev/sda", "cat a.img > /dev/nvme0n1", "shred /dev/sda"]
    not_match: ["mkfs.ext4 disk.img", "dd if=/dev/zero of=/tmp/a count=1", "fdisk -l /dev/sda"]

  - id: files.unreadable-command
    action: ask
    when: {effect: unparsed, names: true, script: false}
    message: Part of this command has an unclosed quote or bracket, and it names {names}. Fix the quoting.
    match: ["echo 'done; rm -rf src"]
    not_match: ["echo 'done", "echo 'done; rm -rf src'"]
