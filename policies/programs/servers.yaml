# Programs that serve a folder or put it on the web. One that only this machine can reach sends nothing.
http.server|simplehttpserver|rangehttpserver|uploadserver|pyftpdlib:
  options: {folder: [-d, --directory], address: [-b, --bind, -i, --interface], other: [-p, --protocol]}
  emits: [&serves {effect: send, files: "$folder|or:.", unless: &loopback {address: &here ["127.*", "localhost*", "::1", "[::1]*", "tcp://127.*", "tcp://localhost*"]}}]
http-server:
  flags: {other: [-s, --silent, -g, --gzip, -b, --brotli, -U, --utc, -S, --tls, --ssl, -r, --robots, -o, --cors, --log-ip]}
  options: {address: [-a], other: [-p, --port, -c, -t, -e, --ext, -P, --proxy, -C, --cert, -K, --key, --username, --password]}
  emits: [{reader: streams.serve_site, unless: *loopback}]
live-server|static-server|superstatic|sirv|sirv-cli|httpster|simple-http-server:
  flags: {other: [-s, --single, --spa, -D, --dev, -c, --cors, -q, --quiet, -V, --verbose, --no-browser, --no-css-inject]}
  options: {address: [-a, --host, --ip], other: [-p, --port, -e, --ext, -P, --proxy, -C, --cert, -K, --key, --username, --password]}
  emits: [&serves_operand {<<: *serves, files: "$operands|first|or:."}]
serve:
  flags: {other: [-s, --single, -d, --debug, -C, --cors, -n, --no-clipboard, -L, --no-request-logging, -u, -S, --symlinks, --no-etag]}
  options: {address: [-l, --listen], other: [-p, -c, --config, --ssl-cert, --ssl-key]}
  emits: [*serves_operand]
miniserve:
  flags: {other: [-H, --hidden, -u, --upload-files, -v, --verbose, -q, --qrcode, --spa]}
  options: {address: [-i, --interfaces], other: [-p, --port, -a, --auth, --index]}
  emits: [*serves_operand]
darkhttpd:
  options: {address: [--addr], other: [--port, --log, --index]}
  emits: [*serves_operand]
httpd:
  flags: {foreground: [-f]}
  options: {folder: [-h], address: [-p], other: [-c, -u, -k, -d]}
  emits: [{<<: *serves, if: {address: true}}]
static-web-server:
  options: {folder: [-d, --root], address: [-a, --host], other: [-p, --port]}
  emits: [{<<: *serves, if: {folder: true}}]
twistd:
  options: {folder: [--path], address: [--listen], other: [-p, --port]}
  emits: [{<<: *serves, if: {folder: true}, unless: {address: "*interface=127.*"}}]
caddy:
  commands:
    file-server:
      options: {folder: [-r, --root], address: [-l, --listen], other: [-d, --domain]}
      emits: [*serves]
browser-sync:
  flags: {server: [-s, --server]}
  options: {address: [--listen], other: [-f, --files, --port, -p, --proxy]}
  commands:
    start: {emits: [{<<: *serves_operand, if: {server: true}}]}
ngrok:
  commands:
    http: {emits: [{effect: send, files: "$operands|after:file://"}]}
    config add-authtoken: &token {emits: [{effect: secret, content: $operands}]}
    authtoken: *token
gh-pages:
  flags: {hidden: [-t, --dotfiles]}
  options: {folder: [-d, --dist], other: [-b, --branch, -m, --message, -r, --repo]}
  emits: [{effect: send, files: $folder, exclude: ".*", unless: {hidden: true}}, {effect: send, files: $folder, if: {hidden: true}}]
