# Programs that serve a folder or put it on the web. One that only this machine can reach sends nothing.
http.server|simplehttpserver|rangehttpserver|uploadserver:
  options: {folder: [-d, --directory], address: [-b, --bind], other: [-p, --protocol]}
  emits: [&serves {effect: send, files: "$folder|or:.", unless: &loopback {address: &here ["127.*", "localhost*", "::1", "[::1]*", "tcp://127.*", "tcp://localhost*"]}}]
http-server|hs|live-server|static-server|superstatic|sirv|sirv-cli|httpster|simple-http-server:
  options: {address: [-a, --host, --ip], other: [-p, --port, -e, --ext, -P, --proxy, -C, --cert, -K, --key, --username, --password]}
  emits: [&serves_operand {<<: *serves, files: "$operands|first|or:."}]
serve:
  options: {address: [-l, --listen], other: [-p, -c, --config, --ssl-cert, --ssl-key]}
  emits: [*serves_operand]
miniserve:
  flags: {hidden: [-H, --hidden]}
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
