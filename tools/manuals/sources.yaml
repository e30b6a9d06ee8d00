# The programs that grammars are compared with, and how each is asked. Only these are ever run.
# A key is a program's name. `ask` is the command line, in which `{}` stands for the subcommand;
# `top` replaces it for the program itself.
# `attached` corrects a help text that shows an optional value as a required one.
plain: [rm, shred, mkdir, mktemp, touch, truncate, tee, cp, mv, install, ln, chmod, chown, rsync, tar, patch, cat, head, sort, uniq,
  base64, gzip, diff, cut, grep, rg, sed, jq, wc, ls, realpath, basename, env, time, nice, stdbuf, strace, systemd-run, timeout,
  taskset, flock, script, watch, xargs, su, chroot, nsenter, unshare, setpriv, prlimit, bwrap, cpulimit, sudo, pkill, pgrep,
  wipefs, wget, make, node, redis-cli, mysql, mysqladmin, psql, dropdb, pg_dump, pg_restore, uvx, gpg, fd, mvn, pytest,
  journalctl, systemctl, restic, tail, egrep, gunzip, xz, ionice, chrt, killall, mariadb]
programs:
  curl: {ask: --help all}
  python: {ask: -h}
  sqlite3: {ask: -help}
  git: {ask: "{} -h"}
  docker: {ask: "{} --help", also: {compose: docker-compose}}
  podman: {ask: "{} --help"}
  tofu: {ask: "{} -help"}
  docker-compose: {ask: "{} --help"}
  gh: {ask: "{} --help"}
  helm: {ask: "{} --help"}
  kubectl: {ask: "{} --help", top: options, attached: [--cascade, --dry-run, --validate]}
  terraform: {ask: "{} -help"}
  rclone: {ask: "{} --help", top: help flags}
  uv: {ask: "{} --help"}
  cargo: {ask: "{} --help"}
  pnpm: {ask: "help {}"}
  npm: {model: npm}
  npx: {model: npm}
  aws: {model: aws}
  gcloud: {model: gcloud}
# Where a grammar differs on purpose: it follows BSD, or the value is optional though the help hides that.
intended: [base64 -i, diff -C, diff -U, git branch --contains, git branch --no-contains, git branch --merged, git branch --no-merged,
  tofu show -state, npx -p]
# Deletions that pass on purpose: of one record, of labels, or of this machine's settings.
spared: [delete-message, delete-tags, -tagging, delete-change-set, delete-item, delete-access-config, gcloud config]
