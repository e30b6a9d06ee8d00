# Programs that fetch or send data.
curl:
  flags: {named: [-O, --remote-name, --remote-name-all], verbose: [-v, --verbose]}
  options:
    urls: [--url]
    to: [-o, --output]
    folder: [--output-dir]
    method: [-X, --request]
    data: [-d, --data, --data-binary, --data-raw, --data-ascii, --data-urlencode, --json, -F, --form]
    upload: [-T, --upload-file]
    headers: [-H, --header]
    other: [-u, --user, -A, --user-agent, -b, --cookie, -c, --cookie-jar, -e, -m, --max-time,
      --connect-timeout, -w, --write-out, -x, --proxy, -K, --config, -E, --cert, --key, --cacert, -r, --retry,
      --proto, --resolve, -D, --dump-header, -C, --oauth2-bearer, --netrc-file, --unix-socket]
  operands: [urls...]
  emits:
    - reader: streams.send_form
      unless: &local {urls: {only: ["localhost*", "127.0.0.1*", "http*://localhost", "http*://localhost:*", "http*://localhost/*", "http*://127.0.0.1*"]}}
    - {effect: write, path: /dev/stderr, content: $headers, if: {verbose: true, headers: true}}
    - {effect: print, files: "$urls|after:file://", if: {urls: "file://*"}}
    - {effect: download, url: $urls, into: $to, unless: {named: true}}
    - {effect: download, url: $urls, folder: "$folder|or:.", if: {named: true}}
    - {effect: exec, argv: [http-request, "$method|last|or:POST", $urls, $data], if: [{method: true}, {data: true}]}
wget:
  flags: {dry_run: [--spider]}
  options:
    to: [-O, --output-document]
    folder: [-P, --directory-prefix]
    method: [--method]
    data: [--post-data, --body-data]
    upload: [--post-file, --body-file]
    headers: [--header]
    other: [-o, -a, -U, -t, -T, --user, --password, -i]
  operands: [urls...]
  emits:
    - {effect: send, data: $data, files: $upload, url: $urls, credentials: $headers, unless: *local}
    - {effect: download, url: $urls, into: $to, if: {to: true}}
    - {effect: download, url: $urls, folder: "$folder|or:.", mode: create, unless: {to: true}}
    - {effect: exec, argv: [http-request, $method, $urls, $data], if: {method: true}}
http|https|xh|xhs:
  options: {to: [-o, --output], other: [-a, --auth, -A, --session]}
  emits:
    - effect: send
      data: [$stdin, "$operands|with:=|without:?"]
      files: "$operands|after:@"
      url: "$operands|with:.|first"
      unless: {operands: [":*", "localhost*", "127.0.0.1*", "http*://localhost*", "http*://127.0.0.1*"]}
    - {effect: download, url: "$operands|with:.|first", into: $to}
    - {effect: exec, argv: [http-request, $operands], if: {operands: [DELETE, PUT, PATCH, POST]}}
aria2c|fetch|lwp-request|lynx:
  options: {to: [-o, --out]}
  emits: [{effect: download, url: $operands, into: $to}]
nc|ncat|netcat|socat|telnet|websocat:
  emits:
    - {effect: send, data: $stdin, files: ["$operands|after:FILE:", "$operands|after:OPEN:"], unless: {operands: [localhost, 127.0.0.1]}}
    - {effect: download, url: $operands|first}
mail|mailx|mutt|sendmail|msmtp:
  options: {attachment: [-a, -A], subject: [-s]}
  emits: [{effect: send, data: [$stdin, $subject], files: $attachment}]
pastebinit|croc|wormhole|ffsend:
  emits: [{effect: send, data: $stdin, files: $operands}]
pbcopy|xclip|xsel|wl-copy|clip:
  emits: [{effect: write, path: /dev/clipboard, mode: append, content: $stdin}]
