# Programs that show, filter or edit text. `print` follows a file's content to where it ends up.
cat|gcat|bat|batcat|less|more|most|zcat|pv|lolcat:
  read_only: true
  operands: [paths...]
  emits: [{effect: print, files: $paths, as: copy}]
head|tail|ghead|gtail:
  read_only: true
  options: {other: [-n, --lines, -c, --bytes, --pid, -s]}
  operands: [paths...]
  emits: [&lines {effect: print, files: $paths, as: lines}]
sort:
  read_only: true
  options: {to: [-o, --output], other: [-k, --key, -t, -S, -T]}
  operands: [paths...]
  emits:
    - {<<: *lines, unless: {to: true}}
    - {effect: write, path: $to, mode: edit}
uniq|tac|shuf:
  read_only: true
  operands: [paths...]
  emits: [*lines]
tr:
  read_only: true
  emits: [{effect: print, as: lines}]
? nl|rev|strings|xxd|od|hexdump|hd|column|fold|fmt|pr|paste|join|comm|expand|unexpand|iconv|envsubst|base32|basenc|uuencode|xmllint|view|zless|look|plutil
: read_only: true
  operands: [paths...]
  emits: [&changed {effect: print, files: $paths}]
base64:
  read_only: true
  flags: {decode: [-d, -D, --decode]}
  options: {paths: [-i, --input], other: [-w, --wrap, -b]}
  operands: [paths...]
  emits:
    - {<<: *changed, as: decoded, if: {decode: true}}
    - {<<: *changed, unless: {decode: true}}
gzip|gunzip|bzip2|bunzip2|xz|unxz|zstd:
  flags: {to_output: [-c, --stdout]}
  operands: [paths...]
  emits: [{<<: *changed, if: [{to_output: true}, {paths: false}]}]
diff|sdiff|colordiff|delta|difft:
  read_only: true
  flags: {quiet: [-q, --brief]}
  options: {other: [-U, -x, --exclude, -I, -C, --label]}
  operands: [paths...]
  emits: [{<<: *changed, hidden: $quiet}]
cut:
  read_only: true
  options: {delimiter: [-d, --delimiter], fields: [-f, --fields], other: [-c, -b]}
  operands: [paths...]
  emits: [{<<: *changed, hidden: {if: {delimiter: "=", fields: "1"}}}]
grep|egrep|fgrep|ggrep|zgrep:
  read_only: true
  flags: &search_flags
    recursive: [-r, -R, --recursive, --dereference-recursive]
    quiet: [-q, --quiet, --silent, -c, --count, -L, --files-without-match]
    names: [-l, --files-with-matches]
    inverted: [-v, --invert-match]
    part: [-o, --only-matching]
    any_case: [-i, -y, --ignore-case]
    around: [-z, --null-data, -1, -2, -3, -4, -5, -6, -7, -8, -9]
  options:
    pattern: [-e, --regexp, -f, --file]
    include: [--include]
    exclude: [--exclude, --exclude-dir]
    around: &around [-A, -B, -C, --after-context, --before-context, --context]
    other: [-m, --max-count, -d, -D]
  operands: [pattern, paths...]
  emits:
    - &search
      effect: print
      files: $paths
      as: lines
      matching: $pattern
      # Patterns from a file may match any line.
      inverted: {if: [{inverted: true}, {args: [-f, -if, -nf, -rf, -vf, -Ff, -Ef, "--file*"]}]}
      ignore_case: $any_case
      context: $around
      recursive: $recursive
      include: $include
      exclude: $exclude
      lists: $names
      hidden:
        if:
          - {quiet: true}
          - {names: true}
          # Only what comes before the `=`: the names, not the values.
          - {part: true, pattern: ["^*", "!*=?*", "!*.[*]*", "!^.*", "!*=.*", "!*=[*", "!*=\\*"]}
          - {part: true, pattern: ["^[^=]*", "^*="]}
rg|ag|ack:
  read_only: true
  flags:
    quiet: [-q, --quiet, -c, --count, --files-without-match, --files]
    names: [-l, --files-with-matches]
    inverted: [-v, --invert-match]
    part: [-o, --only-matching]
    any_case: [-i, --ignore-case, -S, --smart-case]
    around: [-U, --multiline, --passthru, --passthrough, --null-data]
    # These skip hidden and ignored files unless told otherwise.
    hidden: [--hidden, -u, --unrestricted, -.]
  options:
    pattern: [-e, --regexp, -f, --file]
    include: [-g, --glob, -t, --type]
    around: *around
    other: [-T, --type-not, -m, -M, -j, -r, --replace, --max-count, --max-depth, --color, --sort]
  operands: [pattern, paths...]
  emits: [{<<: *search, recursive: true, exclude: [], skips_hidden: {unless: {hidden: true}}}]
sed|gsed:
  style: gnu
  read_only: true
  flags: {silent: [-n, --quiet, --silent]}
  attached: {in_place: [-i, -I, --in-place]}
  options: {script: [-e, --expression, -f, --file]}
  operands: [script, paths...]
  emits:
    - reader: languages.generators.sed
      files: $paths
      unless: {in_place: true}
      hidden: {if: {script: ["s?=.*?*", "s/=.*", "s|=.*", "s/=.+/*", "*s/=.*/*", "s/*=*).*/\\1*", "!*&*", "!*\\2*"]}}
    - {effect: write, path: $paths, mode: edit, content: $script, if: {in_place: true}}
    # With no backup, these keep nothing of a file, or only the lines that they print.
    - {effect: write, path: $paths, if: [{in_place: "", script: [d, "1,$d", "/.*/d", "s/.*//"]}, {in_place: "", silent: true}]}
awk|gawk|mawk|nawk:
  read_only: true
  options: {separator_text: [-F], script: [-f, --file], library: [-i], other: [-v]}
  operands: [script, paths...]
  emits:
    - reader: languages.generators.awk
      files: $paths
      unless: {library: inplace}
      hidden: {if: {separator_text: "=", script: ["*print $1*", "!*print $1*$*", "!*print $0*"]}}
    - {effect: write, path: $paths, mode: edit, if: {library: inplace}}
    - {effect: env, if: {script: "*in ENVIRON*"}}
jq|gojq|jaq|yq|dasel:
  read_only: true
  flags: {in_place: [-i, --inplace, --in-place]}
  options: {other: [--arg, --argjson, --indent, -o]}
  operands: [filter, paths...]
  emits:
    - {reader: languages.generators.jq, files: $paths, unless: {in_place: true}, hidden: {if: {filter: ["*keys", "*keys[]", "*length", "*has(*)", empty]}}}
    - {effect: write, path: $paths, mode: edit, content: [$unknown, $filter], if: {in_place: true}}
    - {effect: env, if: {filter: [env, "$ENV"]}}
sd:
  operands: [old, new, paths...]
  emits: [{effect: write, path: $paths, mode: edit, content: $new}]
vi|vim|nvim|nano|ed|ex|emacs:
  options: {other: [-c, -u, -S]}
  operands: [paths...]
  emits: [{effect: write, path: "$paths|without:+", mode: edit}]
wc|md5sum|md5|shasum|sha1sum|sha256sum|sha512sum|b2sum|cksum|cmp:
  read_only: true
  operands: [paths...]
  emits: [{effect: read, path: $paths}]

ls|gls|eza|exa:
  read_only: true
  flags: {all: [-a, -A, --all, --almost-all], directory: [-d, --directory]}
  operands: [paths...]
  emits: [{reader: streams.list_paths}]
# As programs, for xargs and sudo. In a shell they are builtins.
echo|printf:
  read_only: true
  operands: [argv...]
  emits: [{effect: output, text: $argv|join}]
dirname:
  read_only: true
  emits: [{reader: streams.print_folders}]
basename:
  read_only: true
  emits: [{reader: streams.print_name, if: {operands: true}}]
realpath|readlink|greadlink:
  read_only: true
  emits: [{effect: output, absolute: $operands}]
which|type|whereis:
  read_only: true
  emits: [{effect: output, text: "$operands|prefix:/usr/bin/"}]
printenv:
  read_only: true
  emits: [{effect: env, name: $operands}]
? tree|stat|file|du|df|lsblk|lsof|top|free|uptime|uname|hostname|whoami|id|date|sleep|seq|expr|bc|man|tldr|nproc|yes|tput|clear|cloc|tokei
: read_only: true
