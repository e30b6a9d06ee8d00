# Written by `python -m tools.manuals --write`: do not edit. The options that each program's help or
# completion data lists and its grammar does not name, by subcommand and by kind.
aws:
  ? ''
  : flag: --debug --no-paginate --no-sign-request --no-verify-ssl --v2-debug --version
    option: --ca-bundle --cli-connect-timeout --cli-read-timeout --color
  s3 cp:
    flag: --follow-symlinks --force-glacier-transfer --ignore-glacier-warnings --no-follow-symlinks --no-guess-mime-type --no-progress --only-show-errors
      --quiet
    option: --cache-control --case-conflict --checksum-algorithm --checksum-mode --content-disposition --content-encoding --content-language --content-type
      --expected-size --expires --grants --metadata --metadata-directive --page-size --request-payer --source-region --sse --sse-c --sse-c-copy-source --sse-c-copy-source-key
      --sse-c-key --sse-kms-key-id --storage-class --website-redirect
  s3 rm:
    flag: --only-show-errors --quiet --recursive
    option: --page-size --request-payer
  s3 sync:
    flag: --follow-symlinks --force-glacier-transfer --ignore-glacier-warnings --no-follow-symlinks --no-guess-mime-type --no-progress --only-show-errors
      --quiet
    option: --cache-control --case-conflict --checksum-algorithm --checksum-mode --content-disposition --content-encoding --content-language --content-type
      --expires --grants --metadata --metadata-directive --page-size --request-payer --source-region --sse --sse-c --sse-c-copy-source --sse-c-copy-source-key
      --sse-c-key --sse-kms-key-id --storage-class --website-redirect
aws credentials:
  acm: export-certificate
  amplifyuibuilder: exchange-code-for-token refresh-token
  athena: create-presigned-notebook-url get-session-endpoint
  bedrock-agentcore: get-resource-api-key get-resource-oauth2token get-workload-access-token get-workload-access-token-for-jwt get-workload-access-token-for-user-id
  chime: regenerate-security-token
  chime-sdk-meetings: batch-create-attendee create-attendee create-meeting-with-attendees get-attendee
  codeartifact: get-authorization-token
  codecatalyst: create-access-token
  cognito-identity: get-credentials-for-identity get-open-id-token get-open-id-token-for-developer-identity
  cognito-idp: admin-initiate-auth admin-respond-to-auth-challenge create-user-pool-client describe-user-pool-client get-tokens-from-refresh-token initiate-auth
    respond-to-auth-challenge
  connect: get-federation-token
  datazone: get-connection get-environment-credentials
  deadline: assume-fleet-role-for-read assume-fleet-role-for-worker assume-queue-role-for-read assume-queue-role-for-user assume-queue-role-for-worker
  ec2: create-key-pair export-verified-access-instance-client-configuration get-password-data
  ecr: get-authorization-token
  ecr-public: get-authorization-token
  eks-auth: assume-role-for-pod-identity
  emr: get-session-endpoint
  emr-containers: get-managed-endpoint-session-credentials
  emr-serverless: get-session-endpoint
  finspace-data: get-external-data-view-access-details get-programmatic-access-credentials reset-user-password
  gamelift: create-build get-compute-access get-compute-auth-token request-upload-credentials
  glue: get-session-endpoint
  iam: create-access-key create-service-specific-credential reset-service-specific-credential
  iot: create-keys-and-certificate create-provisioning-claim
  iot-managed-integrations: create-provisioning-profile
  iotsecuretunneling: open-tunnel rotate-tunnel-access-token
  ivs-realtime: create-ingest-configuration create-participant-token create-stage get-ingest-configuration
  ivschat: create-chat-token
  kinesis-video-signaling: get-ice-server-config
  kms: decrypt derive-shared-secret generate-data-key generate-data-key-pair
  lakeformation: assume-decorated-role-with-saml get-temporary-data-location-credentials get-temporary-glue-partition-credentials get-temporary-glue-table-credentials
  license-manager: get-access-token
  lightsail: create-bucket-access-key create-container-service-registry-login create-key-pair download-default-key-pair get-bucket-access-keys get-instance-access-details
    get-relational-database-master-user-password
  mwaa: create-cli-token create-web-login-token
  payment-cryptography: export-key
  payment-cryptography-data: decrypt-data translate-key-material
  pca-connector-scep: create-challenge get-challenge-password
  redshift: get-cluster-credentials get-cluster-credentials-with-iam get-identity-center-auth-token
  redshift-serverless: get-credentials
  route53domains: transfer-domain-to-another-aws-account
  s3api: create-session
  s3control: get-data-access
  secretsmanager: batch-get-secret-value get-secret-value
  signin: create-o-auth2token create-o-auth2token-with-iam
  ssm: get-access-token
  sso: get-role-credentials
  sso-oidc: create-token create-token-with-iam
  sts: assume-role assume-role-with-saml assume-role-with-web-identity assume-root get-delegated-access-token get-federation-token get-session-token get-web-identity-token
  wickr: get-oidc-info get-opentdf-config
base:
  ? ''
  : flag: --ignore-garbage --version
basename:
  ? ''
  : flag: --multiple --version --zero -a -z
    option: --suffix -s
bwrap:
  ? ''
  : flag: --as-pid-1 --assert-userns-disabled --clearenv --die-with-parent --disable-userns --level-prefix --new-session --not-a-security-boundary --share-net
      --unshare-all --unshare-cgroup --unshare-cgroup-try --unshare-ipc --unshare-net --unshare-pid --unshare-user --unshare-user-try --unshare-uts --version
    option: --add-seccomp-fd --args --argv0 --bind --bind-data --bind-fd --bind-try --block-fd --cap-add --cap-drop --chdir --chmod --dev --dev-bind --dev-bind-try
      --dir --exec-label --file --file-label --gid --hostname --info-fd --json-status-fd --lock-file --mqueue --overlay --overlay-src --perms --pidns --proc
      --remount-ro --ro-bind --ro-bind-data --ro-bind-fd --ro-bind-try --ro-overlay --seccomp --setenv --size --symlink --sync-fd --tmp-overlay --tmpfs
      --uid --unsetenv --userns --userns-block-fd --userns2
cargo:
  ? ''
  : flag: --frozen --list --locked --offline --quiet --verbose --version -V -q -v
    option: --color --explain
  clean:
    flag: --doc --release --workspace -r
    option: --manifest-path --profile
  owner:
    flag: -l
    option: --token
  publish:
    flag: --all-features --allow-dirty --keep-going --no-default-features --no-verify --workspace
    option: --exclude --features --jobs --manifest-path --target-dir -F -j
  yank:
    option: --token --version
cat:
  ? ''
  : flag: --number --number-nonblank --show-all --show-ends --show-nonprinting --show-tabs --squeeze-blank --version -A -E -T -b -e -n -s -t -u -v
chmod:
  ? ''
  : flag: --changes --no-preserve-root --preserve-root --quiet --silent --verbose --version -c -f -v
chown:
  ? ''
  : flag: --changes --dereference --no-dereference --no-preserve-root --preserve-root --quiet --silent --verbose --version -H -L -P -c -f -h -v
    option: --from
chroot:
  ? ''
  : flag: --skip-chdir --version
    option: --groups --userspec
chrt:
  ? ''
  : flag: --all-tasks --batch --deadline --fifo --idle --max --other --pid --reset-on-fork --rr --verbose --version -R -V -a -b -d -f -h -i -m -o -p -r
      -v
    option: --sched-deadline --sched-period --sched-runtime -D -P -T
cp:
  ? ''
  : attached: --context --preserve --reflink
    flag: --archive --attributes-only --copy-contents --dereference --link --no-dereference --one-file-system --parents --recursive --remove-destination
      --strip-trailing-slashes --verbose --version -H -L -P -R -Z -a -d -l -p -r -u -v -x
    option: --no-preserve --sparse
cpulimit:
  ? ''
  : flag: --background --foreground --kill --lazy --monitor-forks --quiet --restore --verbose -b -f -h -k -m -q -r -v -z
    option: --cpu --exe --limit --path --pid --signal -P -c -e -l -p -s
curl:
  ? ''
  : flag: --anyauth --append --basic --cert-status --compressed --compressed-ssh --create-dirs --crlf --digest --disable --disable-eprt --disable-epsv --disallow-username-in-url
      --doh-cert-status --doh-insecure --fail --fail-early --fail-with-body --false-start --form-escape --ftp-create-dirs --ftp-pasv --ftp-pret --ftp-skip-pasv-ip
      --ftp-ssl-ccc --ftp-ssl-control --get --globoff --haproxy-protocol --head --http0.9 --http1.0 --http1.1 --http2 --http2-prior-knowledge --http3 --http3-only
      --ignore-content-length --include --insecure --ipv4 --ipv6 --junk-session-cookies --list-only --location --location-trusted --mail-rcpt-allowfails
      --manual --metalink --negotiate --netrc --netrc-optional --no-alpn --no-buffer --no-clobber --no-keepalive --no-npn --no-progress-meter --no-sessionid
      --ntlm --ntlm-wb --parallel --parallel-immediate --path-as-is --post301 --post302 --post303 --proxy-anyauth --proxy-basic --proxy-digest --proxy-insecure
      --proxy-negotiate --proxy-ntlm --proxy-ssl-allow-beast --proxy-ssl-auto-client-cert --proxy-tlsv1 --proxytunnel --raw --remote-header-name --remote-time
      --remove-on-error --retry-all-errors --retry-connrefused --sasl-ir --show-error --silent --socks5-basic --socks5-gssapi --socks5-gssapi-nec --ssl
      --ssl-allow-beast --ssl-auto-client-cert --ssl-no-revoke --ssl-reqd --ssl-revoke-best-effort --sslv2 --sslv3 --styled-output --suppress-connect-headers
      --tcp-fastopen --tcp-nodelay --tftp-no-options --tlsv1 --tlsv1.0 --tlsv1.1 --tlsv1.2 --tlsv1.3 --tr-encoding --trace-time --use-ascii --version --xattr
      -0 -1 -2 -3 -4 -6 -B -G -I -J -L -M -N -R -S -V -Z -a -f -g -i -j -k -l -n -p -q -s
    option: --abstract-unix-socket --alt-svc --aws-sigv4 --capath --cert-type --ciphers --connect-to --continue-at --create-file-mode --crlfile --curves
      --delegation --dns-interface --dns-ipv4-addr --dns-ipv6-addr --dns-servers --doh-url --egd-file --engine --etag-compare --etag-save --expect100-timeout
      --form-string --ftp-account --ftp-alternative-to-user --ftp-method --ftp-port --ftp-ssl-ccc-mode --happy-eyeballs-timeout-ms --hostpubmd5 --hostpubsha256
      --hsts --interface --keepalive-time --key-type --krb --libcurl --limit-rate --local-port --login-options --mail-auth --mail-from --mail-rcpt --max-filesize
      --max-redirs --noproxy --parallel-max --pass --pinnedpubkey --proto-default --proto-redir --proxy-cacert --proxy-capath --proxy-cert --proxy-cert-type
      --proxy-ciphers --proxy-crlfile --proxy-header --proxy-key --proxy-key-type --proxy-pass --proxy-pinnedpubkey --proxy-service-name --proxy-tls13-ciphers
      --proxy-tlsauthtype --proxy-tlspassword --proxy-tlsuser --proxy-user --proxy1.0 --pubkey --quote --random-file --range --rate --referer --request-target
      --retry-delay --retry-max-time --sasl-authzid --service-name --socks4 --socks4a --socks5 --socks5-gssapi-service --socks5-hostname --speed-limit --speed-time
      --stderr --telnet-option --tftp-blksize --time-cond --tls-max --tls13-ciphers --tlsauthtype --tlspassword --tlsuser --trace --trace-ascii --url-query
      -P -Q -U -Y -h -t -y -z
cut:
  ? ''
  : flag: --complement --only-delimited --version --zero-terminated -M -n -s -z
    option: --bytes --characters --output-delimiter
diff:
  ? ''
  : attached: --color --context --unified -c -u
    flag: --ed --expand-tabs --ignore-all-space --ignore-blank-lines --ignore-case --ignore-file-name-case --ignore-space-change --ignore-tab-expansion
      --ignore-trailing-space --initial-tab --left-column --minimal --new-file --no-dereference --no-ignore-file-name-case --normal --paginate --rcs --recursive
      --report-identical-files --show-c-function --side-by-side --speed-large-files --strip-trailing-cr --suppress-blank-empty --suppress-common-lines --text
      --unidirectional-new-file --version -B -E -N -T -Z -a -b -d -e -i -l -n -p -r -s -t -v -w -y
    option: --GTYPE-group-format --LTYPE-line-format --exclude-from --from-file --horizon-lines --ifdef --ignore-matching-lines --line-format --palette
      --show-function-line --starting-file --tabsize --to-file --width -D -F -S -W -X
docker:
  ? ''
  : flag: --debug --tls --tlsverify --version -D -v
    option: --tlscacert --tlscert --tlskey
  build:
    flag: --compress --force-rm --no-cache --pull --quiet --rm --squash -q
    option: --add-host --build-arg --cache-from --cgroup-parent --cpu-period --cpu-quota --cpu-shares --cpuset-cpus --cpuset-mems --file --iidfile --isolation
      --label --memory --memory-swap --network --platform --security-opt --shm-size --target --ulimit -f -m
  compose:
    flag: --all-resources --compatibility
    option: --parallel
  compose build:
    flag: --check --no-cache --print --pull --quiet --with-dependencies -q
    option: --build-arg --builder --memory --provenance --sbom --ssh -m
  compose config:
    flag: --environment --lock-image-digests --models --no-consistency --no-env-resolution --no-normalize --no-path-resolution --resolve-image-digests
    option: --format
  compose cp:
    flag: --all --archive --follow-link -L -a
    option: --index
  compose down:
    flag: --remove-orphans
    option: --rmi --timeout -t
  compose exec:
    flag: --detach --no-tty --privileged -T -d
  compose push:
    flag: --ignore-push-failures --include-deps --quiet -q
  compose rm:
    flag: --force --stop -s
  compose run:
    flag: --build --detach --interactive --no-deps --no-tty --quiet --quiet-build --quiet-pull --remove-orphans --rm --service-ports --use-aliases -P -T
      -d -i -q
    option: --env-from-file
  compose up:
    flag: --abort-on-container-exit --abort-on-container-failure --always-recreate-deps --attach-dependencies --build --detach --force-recreate --menu --no-build
      --no-color --no-deps --no-log-prefix --no-recreate --no-start --quiet-build --quiet-pull --remove-orphans --timestamps --wait --watch --yes -d -w
      -y
    option: --attach --exit-code-from --no-attach --pull --scale --timeout --wait-timeout -t
  container cp:
    flag: --archive --follow-link --quiet -L -a -q
  container exec:
    flag: --detach --interactive --privileged --tty -d -i -t
  container inspect:
    flag: --size -s
    option: --format -f
  container ps:
    flag: --all --latest --no-trunc --size -a -s
    option: --last -n
  container rm:
    flag: --link --volumes
  container run:
    flag: --detach --init --interactive --no-healthcheck --oom-kill-disable --publish-all --quiet --read-only --rm --sig-proxy --tty --use-api-socket -P
      -d -i -q -t
    option: --annotation --blkio-weight --blkio-weight-device --cgroup-parent --cgroupns --cidfile --cpu-count --cpu-percent --cpu-period --cpu-quota --cpu-rt-period
      --cpu-rt-runtime --cpu-shares --cpuset-cpus --cpuset-mems --detach-keys --device-cgroup-rule --device-read-bps --device-read-iops --device-write-bps
      --device-write-iops --dns-option --dns-search --domainname --health-retries --health-start-interval --health-start-period --health-timeout --io-maxbandwidth
      --io-maxiops --ip --ip6 --isolation --label-file --link-local-ip --mac-address --memory-reservation --memory-swap --memory-swappiness --oom-score-adj
      --pids-limit --stop-signal --stop-timeout --storage-opt --sysctl --uts --volume-driver
  container stop:
    option: --signal --timeout -s -t
  cp:
    flag: --archive --follow-link --quiet -L -a -q
  exec:
    flag: --detach --interactive --privileged --tty -d -i -t
  image push:
    flag: --all-tags --quiet -a -q
    option: --platform
  inspect:
    flag: --size -s
    option: --format --type -f
  ps:
    flag: --all --latest --no-trunc --size -a -s
    option: --last -n
  push:
    flag: --all-tags --quiet -a -q
    option: --platform
  rm:
    flag: --link --volumes
  run:
    flag: --detach --init --interactive --no-healthcheck --oom-kill-disable --publish-all --quiet --read-only --rm --sig-proxy --tty --use-api-socket -P
      -d -i -q -t
    option: --annotation --blkio-weight --blkio-weight-device --cgroup-parent --cgroupns --cidfile --cpu-count --cpu-percent --cpu-period --cpu-quota --cpu-rt-period
      --cpu-rt-runtime --cpu-shares --cpuset-cpus --cpuset-mems --detach-keys --device-cgroup-rule --device-read-bps --device-read-iops --device-write-bps
      --device-write-iops --dns-option --dns-search --domainname --health-retries --health-start-interval --health-start-period --health-timeout --io-maxbandwidth
      --io-maxiops --ip --ip6 --isolation --label-file --link-local-ip --mac-address --memory-reservation --memory-swap --memory-swappiness --oom-score-adj
      --pids-limit --stop-signal --stop-timeout --storage-opt --sysctl --uts --volume-driver
  stack rm:
    flag: --detach -d
  stop:
    option: --signal --timeout -s -t
  swarm join-token:
    flag: --quiet --rotate -q
  swarm leave:
    flag: --force -f
  system prune:
    flag: --all --force -a -f
    option: --filter
  volume rm:
    flag: --force -f
docker-compose:
  ? ''
  : flag: --all-resources --compatibility
    option: --parallel
  build:
    flag: --check --no-cache --print --pull --quiet --with-dependencies -q
    option: --build-arg --builder --memory --provenance --sbom --ssh -m
  config:
    flag: --environment --lock-image-digests --models --no-consistency --no-env-resolution --no-normalize --no-path-resolution --resolve-image-digests
    option: --format
  cp:
    flag: --all --archive --follow-link -L -a
    option: --index
  down:
    flag: --remove-orphans
    option: --rmi --timeout -t
  exec:
    flag: --detach --no-tty --privileged -T -d
  push:
    flag: --ignore-push-failures --include-deps --quiet -q
  rm:
    flag: --force --stop -s
  run:
    flag: --build --detach --interactive --no-deps --no-tty --quiet --quiet-build --quiet-pull --remove-orphans --rm --service-ports --use-aliases -P -T
      -d -i -q
    option: --env-from-file -l
  up:
    flag: --abort-on-container-exit --abort-on-container-failure --always-recreate-deps --attach-dependencies --build --detach --force-recreate --menu --no-build
      --no-color --no-deps --no-log-prefix --no-recreate --no-start --quiet-build --quiet-pull --remove-orphans --timestamps --wait --watch --yes -d -w
      -y
    option: --attach --exit-code-from --no-attach --pull --scale --timeout --wait-timeout -t
dropdb:
  ? ''
  : flag: --echo --force --if-exists --interactive --no-password --password --version -? -V -W -e -f -i -w
egrep:
  ? ''
  : attached: --color --colour
    flag: --basic-regexp --binary --byte-offset --extended-regexp --fixed-strings --initial-tab --line-buffered --line-number --line-regexp --no-filename
      --no-group-separator --no-ignore-case --no-messages --null --perl-regexp --text --version --with-filename --word-regexp -E -F -G -H -I -NUM -P -T
      -U -V -Z -a -b -h -n -s -w -x
    option: --binary-files --devices --directories --exclude-from --group-separator --label
env:
  ? ''
  : attached: --block-signal --default-signal --ignore-signal
    flag: --debug --list-signal-handling --null --version -0 -v
fd:
  ? ''
  : flag: --absolute-path --case-sensitive --fixed-strings --follow --full-path --ignore-case --list-details --no-ignore --no-ignore-parent --no-ignore-vcs
      --one-file-system --print0 --prune --quiet --regex --show-errors --strip-cwd-prefix --version -1 -F -I -L -V -a -h -i -l -p -q -s
    option: --and --base-directory --batch-size --color --exact-depth --ignore-file --max-results --min-depth --owner --path-separator --search-path --threads
      -c -j -o
flock:
  ? ''
  : flag: --close --exclusive --no-fork --nonblock --shared --unlock --verbose --version -F -V -h -n -o -s -u -x
    option: --conflict-exit-code
gcloud:
  ? ''
  : flag: --log-http --user-output-enabled --version
    option: --access-token-file --billing-project --flags-file --flatten --impersonate-service-account --trace-token
  auth revoke:
    flag: --all
  compute scp:
    flag: --compress --force-key-file-overwrite --internal-ip --plain --recurse --tunnel-through-iap
    option: --dest-group --network --port --scp-flag --ssh-key-expiration --ssh-key-expire-after --ssh-key-file --strict-host-key-checking
  compute ssh:
    flag: --force-key-file-overwrite --internal-ip --plain --troubleshoot --tunnel-through-iap
    option: --container --dest-group --network --ssh-flag --ssh-key-expiration --ssh-key-expire-after --ssh-key-file --strict-host-key-checking
  compute tpus tpu-vm ssh:
    flag: --force-key-file-overwrite --internal-ip --plain
    option: --output-directory --ssh-flag --ssh-key-expiration --ssh-key-expire-after --ssh-key-file --strict-host-key-checking --worker
  iam service-accounts keys create:
    option: --iam-account --key-file-type
  kms decrypt:
    flag: --skip-integrity-verification
    option: --additional-authenticated-data-file --ciphertext-file --key --keyring --location --plaintext-file
  pubsub subscriptions seek:
    option: --snapshot --snapshot-project --time
  run jobs execute:
    flag: --async --wait
    option: --args --container --task-timeout --tasks --update-env-vars
  secrets versions access:
    option: --location --out-file --secret
  spanner databases ddl update:
    flag: --async
    option: --ddl --ddl-file --instance --proto-descriptors-file
  spanner databases execute-sql:
    flag: --enable-partitioned-dml --strong
    option: --database-role --instance --priority --query-mode --read-timestamp --sql --timeout
  sql backups restore:
    flag: --assign-ip --async --backup --clear-active-directory --clear-active-directory-dns-servers --clear-network --deletion-protection --enable-bin-log
      --enable-google-private-path --enable-point-in-time-recovery --enable-private-service-connect --final-backup --insights-config-enhanced-query-insights-enabled
      --insights-config-query-insights-enabled --insights-config-record-application-tags --insights-config-record-client-address --require-ssl --storage-auto-increase
    option: --activation-policy --active-directory-dns-servers --active-directory-domain --active-directory-mode --active-directory-organizational-unit
      --active-directory-secret-manager-key --allowed-psc-projects --audit-bucket-path --audit-retention-interval --audit-upload-interval --authorized-networks
      --availability-type --backup-instance --backup-location --backup-project --backup-start-time --clear-disk-encryption --collation --connector-enforcement
      --cpu --database-version --deny-maintenance-period-end-date --deny-maintenance-period-start-date --deny-maintenance-period-time --disk-encryption-key
      --disk-encryption-key-keyring --disk-encryption-key-location --disk-encryption-key-project --edition --final-backup-retention-days --gce-zone --insights-config-query-plans-per-minute
      --insights-config-query-string-length --maintenance-release-channel --maintenance-window-day --maintenance-window-hour --memory --network --restore-instance
      --retained-backups-count --retained-transaction-log-days --secondary-zone --ssl-mode --storage-provisioned-iops --storage-provisioned-throughput --storage-size
      --storage-type --tier --time-zone --timeout
  sql connect:
    flag: --auto-iam-authn --auto-ip --debug-logs --private-ip --psc --run-connection-test --skip-ssl
    option: --database --port --user
  storage cp:
    flag: --all-versions --clear-custom-contexts --clear-custom-metadata --continue-on-error --daisy-chain --do-not-decompress --gzip-in-flight-all --gzip-local-all
      --ignore-symlinks --include-managed-folders --no-clobber --preserve-acl --preserve-posix --preserve-symlinks --print-created-message --read-paths-from-stdin
      --skip-unsupported
    option: --additional-headers --cache-control --canned-acl --content-disposition --content-encoding --content-language --content-md5 --content-type --custom-contexts
      --custom-contexts-file --custom-metadata --custom-time --decryption-keys --encryption-key --gzip-in-flight --gzip-local --if-generation-match --if-metageneration-match
      --manifest-path --predefined-acl --remove-custom-contexts --remove-custom-metadata --retain-until --retention-mode --storage-class --update-custom-contexts
      --update-custom-metadata
  storage rm:
    flag: --all-versions --continue-on-error --exclude-managed-folders --read-paths-from-stdin --recursive
    option: --additional-headers --if-generation-match --if-metageneration-match
  storage rsync:
    flag: --checksums-only --clear-custom-contexts --clear-custom-metadata --continue-on-error --do-not-decompress --gzip-in-flight-all --ignore-symlinks
      --include-managed-folders --no-clobber --preserve-posix --recursive --skip-if-dest-has-newer-mtime --skip-unsupported
    option: --additional-headers --cache-control --canned-acl --content-disposition --content-encoding --content-language --content-md5 --content-type --custom-contexts
      --custom-contexts-file --custom-metadata --custom-time --decryption-keys --encryption-key --exclude --gzip-in-flight --if-generation-match --if-metageneration-match
      --predefined-acl --remove-custom-contexts --remove-custom-metadata --update-custom-contexts --update-custom-metadata
  workstations ssh:
    flag: --start-workstation
    option: --cluster --config --endpoint-mode --local-host-port --port --ssh-flag --user
gh:
  ? ''
  : flag: --version
  api:
    flag: --allow-escape-sequences --include --paginate --silent --slurp --verbose -i
  auth logout:
    option: --user -u
  auth refresh:
    flag: --clipboard --insecure-storage --reset-scopes -c
    option: --remove-scopes -r
  auth status:
    flag: --active -a
    option: --jq --json --template
  auth token:
    option: --user -u
  codespace delete:
    flag: --all --force -f
    option: --codespace --days --org --repo-owner --user -c -o -u
  codespace ssh:
    flag: --config --debug -d
    option: --codespace --debug-file --profile --repo-owner --server-port -c
  discussion create:
    option: --category --label -c -l
  gist create:
    flag: --web -w
  gist delete:
    flag: --yes
  gist edit:
    option: --desc --filename --remove -d -f -r
  gist view:
    flag: --allow-escape-sequences --files --raw --web -r -w
    option: --filename -f
  issue create:
    flag: --editor --web -e -w
    option: --assignee --attach --blocked-by --blocking --label --milestone --parent --project --recover --template --type -T -a -l -m -p
  issue delete:
    flag: --yes
  pr create:
    flag: --draft --editor --fill --fill-first --fill-verbose --no-maintainer-edit --web -d -e -f -w
    option: --assignee --attach --base --head --label --milestone --project --recover --reviewer --template -B -H -T -a -l -m -p -r
  pr merge:
    flag: --admin --auto --delete-branch --disable-auto --merge --rebase --squash -d -m -r -s
    option: --author-email --match-head-commit --subject -A
  release create:
    flag: --fail-on-no-commits --generate-notes --latest --notes-from-tag --prerelease --verify-tag -p
    option: --discussion-category --notes-start-tag
  release delete:
    flag: --cleanup-tag --yes -y
  release download:
    flag: --allow-escape-sequences --clobber --skip-existing
    option: --archive --dir --pattern -A -D -p
  release edit:
    flag: --draft --latest --prerelease --verify-tag
    option: --discussion-category --notes --tag --target --title -n -t
  release upload:
    flag: --clobber
  repo archive:
    flag: --yes -y
  repo create:
    flag: --add-readme --clone --disable-issues --disable-wiki --include-all-branches --internal --private --push -c
    option: --description --gitignore --homepage --license --remote --source --team --template -d -g -l -p -r -s -t
  repo delete:
    flag: --yes
  repo deploy-key add:
    flag: --allow-write -w
    option: --title -t
  repo edit:
    flag: --accept-visibility-change-consequences --allow-forking --allow-update-branch --delete-branch-on-merge --enable-advanced-security --enable-auto-merge
      --enable-discussions --enable-issues --enable-merge-commit --enable-projects --enable-rebase-merge --enable-secret-scanning --enable-secret-scanning-push-protection
      --enable-squash-merge --enable-wiki --template
    option: --add-topic --default-branch --description --homepage --remove-topic --squash-merge-commit-message --visibility -d
  repo sync:
    flag: --force
    option: --branch --source -b -s
  secret delete:
    flag: --user -u
    option: --app --env --org -a -e -o
  secret set:
    flag: --no-repos-selected --no-store --user -u
    option: --app --env --env-file --org --repos --visibility -a -e -f -o -r
  variable delete:
    option: --env --org -e -o
git:
  add:
    flag: --all --auto-advance --edit --ignore-errors --intent-to-add --interactive --no-all --no-auto-advance --no-dry-run --no-edit --no-force --no-ignore-errors
      --no-intent-to-add --no-interactive --no-patch --no-pathspec-file-nul --no-refresh --no-renormalize --no-resolved --no-sparse --no-update --no-verbose
      --patch --pathspec-file-nul --refresh --renormalize --resolved --sparse --verbose -A -N -e -i -p -v
    option: --chmod --inter-hunk-context --pathspec-from-file --unified -U
  apply:
    flag: --3way --add --allow-empty --allow-overlap --apply --ignore-space-change --ignore-whitespace --index --intent-to-add --no-3way --no-add --no-allow-empty
      --no-allow-overlap --no-apply --no-cached --no-check --no-ignore-space-change --no-ignore-whitespace --no-index --no-intent-to-add --no-numstat --no-quiet
      --no-recount --no-reject --no-reverse --no-stat --no-summary --no-unidiff-zero --no-unsafe-paths --no-verbose --ours --quiet --recount --reject --summary
      --theirs --unidiff-zero --union --unsafe-paths --verbose -3 -N -q -v -z
    option: --build-fake-ancestor --directory --exclude --include --whitespace -p
  archive:
    flag: --list --no-list --no-verbose --no-worktree-attributes --verbose --worktree-attributes -NUM -l -v
    option: --add-file --add-virtual-file --exec --mtime --remote
  blame:
    attached: --abbrev -M
    flag: --color-by-age --color-lines --incremental --no-color-by-age --no-color-lines --no-incremental --no-porcelain --no-progress --no-root --no-score-debug
      --no-show-name --no-show-number --no-show-stats --porcelain --progress --root --score-debug --show-name --show-number --show-stats -b -f -l -n -p
      -s -t -w
    option: --contents --diff-algorithm --ignore-rev --ignore-revs-file -L -S
  branch:
    attached: --abbrev --color --column --track -t
    flag: --create-reflog --edit-description --ignore-case --no-copy --no-create-reflog --no-delete --no-dry-run --no-edit-description --no-force --no-ignore-case
      --no-list --no-move --no-omit-empty --no-quiet --no-recurse-submodules --no-show-current --no-verbose --omit-empty --quiet --recurse-submodules --verbose
      -i -q
    option: --delete-merged --forked
  checkout:
    attached: --recurse-submodules -t
    flag: --auto-advance --guess --ignore-other-worktrees --ignore-skip-worktree-bits --no-auto-advance --no-detach --no-force --no-guess --no-ignore-other-worktrees
      --no-ignore-skip-worktree-bits --no-merge --no-overlay --no-overwrite-ignore --no-patch --no-pathspec-file-nul --no-progress --no-quiet --overlay
      --overwrite-ignore --pathspec-file-nul --progress --quiet -2 -3 -d -l -q
    option: --conflict --inter-hunk-context --unified -U
  checkout-index:
    flag: --create --ignore-skip-worktree-bits --index --no-all --no-create --no-force --no-ignore-skip-worktree-bits --no-index --no-quiet --no-stdin --no-temp
      --quiet --stdin --temp -n -q -u -z
    option: --stage
  cherry-pick:
    attached: --gpg-sign -S
    flag: --allow-empty --allow-empty-message --commit --continue --edit --ff --keep-redundant-commits --no-allow-empty --no-allow-empty-message --no-commit
      --no-edit --no-ff --no-keep-redundant-commits --no-rerere-autoupdate --no-signoff --quit --rerere-autoupdate --signoff -e -n -s -x
    option: --cleanup --empty --mainline --strategy --strategy-option -X -m
  clean:
    flag: --no-dry-run --no-force --no-interactive --no-quiet --quiet -q
  clone:
    attached: --recurse-submodules --recursive
    flag: --also-filter-submodules --bare --checkout --dissociate --hardlinks --ipv4 --ipv6 --local --mirror --no-also-filter-submodules --no-bare --no-checkout
      --no-dissociate --no-hardlinks --no-local --no-mirror --no-progress --no-quiet --no-remote-submodules --no-shallow-submodules --no-shared --no-single-branch
      --no-sparse --no-tags --no-verbose --progress --quiet --remote-submodules --shallow-submodules --shared --single-branch --sparse --tags --verbose
      -4 -6 -l -n -q -s -v
    option: --bundle-uri --config --jobs --ref-format --reference-if-able --revision --separate-git-dir --server-option --shallow-exclude --shallow-since
      --template --upload-pack -u
  commit:
    attached: --gpg-sign --untracked-files
    flag: --ahead-behind --branch --edit --interactive --long --no-ahead-behind --no-all --no-amend --no-branch --no-dry-run --no-include --no-interactive
      --no-long --no-null --no-only --no-patch --no-pathspec-file-nul --no-porcelain --no-post-rewrite --no-quiet --no-reset-author --no-short --no-signoff
      --no-status --no-verbose --null --only --patch --pathspec-file-nul --porcelain --post-rewrite --quiet --reset-author --short --signoff --status --verbose
      --verify -e -o -p -z
    option: --cleanup --inter-hunk-context --pathspec-from-file --reedit-message --reuse-message --template --unified -U
  config set:
    flag: --all --append --bool-or-int --bool-or-str --expiry-date --fixed-value --int --no-all --no-append --no-fixed-value --no-global --no-local --no-system
      --no-worktree --path
    option: --blob --comment --value -t
  config unset:
    flag: --all --fixed-value --no-all --no-fixed-value --no-global --no-local --no-system --no-worktree
    option: --blob --value
  diff:
    attached: --abbrev --break-rewrites --color --color-moved --color-words --dirstat --dirstat-by-file --find-copies --find-renames --ignore-submodules
      --relative --submodule --unified --word-diff -B -M -U -X
    flag: --binary --check --compact-summary --cumulative --default-prefix --exit-code --ext-diff --find-copies-harder --follow --full-index --function-context
      --histogram --ignore-all-space --ignore-blank-lines --ignore-cr-at-eol --ignore-space-change --indent-heuristic --irreversible-delete --ita-invisible-in-index
      --ita-visible-in-index --minimal --no-compact-summary --no-exit-code --no-ext-diff --no-find-copies-harder --no-follow --no-full-index --no-function-context
      --no-indent-heuristic --no-patch --no-prefix --no-quiet --no-rename-empty --no-renames --no-text --no-textconv --numstat --patch --patch-with-raw
      --patch-with-stat --patience --pickaxe-all --pickaxe-regex --raw --rename-empty --shortstat --summary --text --textconv -D -R -W -a -b -p -s -u -w
      -z
    option: --anchored --color-moved-ws --diff-algorithm --dst-prefix --find-object --ignore-matching-lines --inter-hunk-context --line-prefix --max-depth
      --output --output-indicator-context --output-indicator-new --output-indicator-old --rotate-to --skip-to --src-prefix --stat-count --stat-graph-width
      --stat-name-width --stat-width --word-diff-regex --ws-error-highlight -G -I -O -S -l
  fetch:
    attached: --recurse-submodules
    flag: --all --append --atomic --auto-gc --auto-maintenance --ipv4 --ipv6 --keep --multiple --no-all --no-append --no-atomic --no-auto-gc --no-auto-maintenance
      --no-dry-run --no-force --no-keep --no-multiple --no-porcelain --no-prefetch --no-progress --no-prune --no-quiet --no-set-upstream --no-show-forced-updates
      --no-stdin --no-tags --no-update-head-ok --no-verbose --no-write-commit-graph --no-write-fetch-head --porcelain --prefetch --progress --prune --quiet
      --refetch --set-upstream --show-forced-updates --stdin --tags --unshallow --update-head-ok --verbose --write-commit-graph --write-fetch-head -4 -6
      -a -k -m -n -p -q -t -u -v
    option: --deepen --jobs --negotiation-include --negotiation-restrict --negotiation-tip --refmap --server-option --shallow-exclude --shallow-since --upload-pack
      -o
  for-each-repo:
    flag: --keep-going --no-keep-going
  gc:
    flag: --aggressive --auto --cruft --detach --force --keep-largest-pack --no-aggressive --no-auto --no-cruft --no-detach --no-force --no-keep-largest-pack
      --no-quiet --quiet -q
    option: --expire-to --max-cruft-size
  init:
    attached: --shared
    flag: --bare --no-bare --no-quiet --quiet -q
    option: --object-format --ref-format --separate-git-dir
  log:
    attached: --decorate
    flag: --clear-decorations --mailmap --no-mailmap --no-quiet --no-source --no-use-mailmap --quiet --source --use-mailmap -q
    option: --decorate-refs --decorate-refs-exclude -L
  ls-files:
    attached: --abbrev
    flag: --cached --debug --deduplicate --directory --empty-directory --eol --error-unmatch --exclude-standard --full-name --ignored --killed --no-cached
      --no-debug --no-deduplicate --no-deleted --no-directory --no-empty-directory --no-eol --no-error-unmatch --no-ignored --no-killed --no-modified --no-others
      --no-recurse-submodules --no-resolve-undo --no-sparse --no-stage --no-unmerged --recurse-submodules --resolve-undo --sparse --stage --unmerged -f
      -i -k -s -t -u -v -z
    option: --exclude --exclude-from --exclude-per-directory --format --with-tree -X -x
  merge:
    attached: --gpg-sign --log -S
    flag: --allow-unrelated-histories --autostash --commit --compact-summary --continue --edit --ff --ff-only --no-abort --no-allow-unrelated-histories
      --no-autostash --no-commit --no-compact-summary --no-continue --no-edit --no-ff --no-overwrite-ignore --no-progress --no-quiet --no-quit --no-rerere-autoupdate
      --no-signoff --no-squash --no-stat --no-summary --no-verbose --no-verify-signatures --overwrite-ignore --progress --quiet --quit --rerere-autoupdate
      --signoff --squash --stat --summary --verbose --verify --verify-signatures -e -n -q -v
    option: --cleanup --file --into-name --message --strategy --strategy-option -F
  mv:
    flag: --no-dry-run --no-force --no-sparse --no-verbose --sparse --verbose -k -v
  prune:
    flag: --exclude-promisor-objects --no-dry-run --no-exclude-promisor-objects --no-progress --no-verbose --progress --verbose -v
    option: --expire
  push:
    attached: --signed
    flag: --atomic --ipv4 --ipv6 --no-all --no-atomic --no-branches --no-delete --no-dry-run --no-follow-tags --no-force --no-force-if-includes --no-mirror
      --no-porcelain --no-progress --no-prune --no-quiet --no-set-upstream --no-tags --no-thin --no-verbose --porcelain --progress --quiet --set-upstream
      --thin --verbose --verify -4 -6 -q -u -v
    option: --exec --recurse-submodules
  read-tree:
    attached: --recurse-submodules
    flag: --aggressive --debug-unpack --empty --no-aggressive --no-debug-unpack --no-dry-run --no-empty --no-quiet --no-reset --no-sparse-checkout --no-trivial
      --no-verbose --quiet --sparse-checkout --trivial --verbose -i -m -q -v
    option: --exclude-per-directory --index-output --prefix
  rebase:
    attached: --gpg-sign --rebase-merges -S -r
    flag: --apply --autosquash --autostash --committer-date-is-author-date --continue --edit-todo --ff --force-rebase --fork-point --ignore-whitespace --interactive
      --keep-base --merge --no-autosquash --no-autostash --no-committer-date-is-author-date --no-ff --no-force-rebase --no-fork-point --no-ignore-whitespace
      --no-keep-base --no-quiet --no-reapply-cherry-picks --no-rerere-autoupdate --no-reschedule-failed-exec --no-reset-author-date --no-root --no-signoff
      --no-stat --no-update-refs --no-verbose --quiet --quit --reapply-cherry-picks --rerere-autoupdate --reschedule-failed-exec --reset-author-date --root
      --show-current-patch --signoff --stat --update-refs --verbose --verify -f -i -m -n -q -v
    option: --empty --strategy --strategy-option --trailer --whitespace
  repack:
    attached: --write-midx
    flag: --cruft --delta-islands --drop-filtered --keep-unreachable --local --no-cruft --no-delta-islands --no-drop-filtered --no-dry-run --no-keep-unreachable
      --no-local --no-pack-kept-objects --no-path-walk --no-quiet --no-write-bitmap-index --pack-kept-objects --path-walk --quiet --write-bitmap-index -A
      -F -a -b -d -f -i -k -l -n -q
    option: --combine-cruft-below-size --cruft-expiration --depth --expire-to --filter --filter-to --geometric --keep-pack --max-cruft-size --max-pack-size
      --name-hash-version --threads --unpack-unreachable --window --window-memory -g
  reset:
    attached: --recurse-submodules
    flag: --auto-advance --intent-to-add --no-auto-advance --no-intent-to-add --no-patch --no-pathspec-file-nul --no-quiet --no-refresh --patch --pathspec-file-nul
      --quiet --refresh -N -p -q
    option: --inter-hunk-context --pathspec-from-file --unified -U
  restore:
    attached: --recurse-submodules
    flag: --ignore-skip-worktree-bits --ignore-unmerged --merge --no-ignore-skip-worktree-bits --no-ignore-unmerged --no-merge --no-overlay --no-patch --no-pathspec-file-nul
      --no-progress --no-quiet --no-staged --no-worktree --overlay --pathspec-file-nul --progress --quiet -2 -3 -m -q
    option: --conflict --inter-hunk-context --unified -U
  revert:
    attached: --gpg-sign -S
    flag: --commit --continue --edit --no-commit --no-edit --no-reference --no-rerere-autoupdate --no-signoff --quit --reference --rerere-autoupdate --signoff
      -e -n -s
    option: --cleanup --mainline --strategy --strategy-option -X -m
  rm:
    flag: --no-cached --no-dry-run --no-force --no-pathspec-file-nul --no-quiet --no-sparse --pathspec-file-nul --quiet --sparse -q -r
    option: --pathspec-from-file
  show:
    attached: --decorate
    flag: --clear-decorations --mailmap --no-mailmap --no-quiet --no-source --no-use-mailmap --quiet --source --use-mailmap -q
    option: --decorate-refs --decorate-refs-exclude -L
  switch:
    attached: --recurse-submodules --track -t
    flag: --detach --guess --ignore-other-worktrees --merge --no-detach --no-discard-changes --no-force --no-guess --no-ignore-other-worktrees --no-merge
      --no-overwrite-ignore --no-progress --no-quiet --overwrite-ignore --progress --quiet -d -m -q
    option: --conflict
  update-ref:
    flag: --batch-updates --create-reflog --deref --no-batch-updates --no-create-reflog --no-deref --no-stdin -0 -z
gpg:
  ? ''
  : flag: --armor --auto-key-import --card-status --change-passphrase --change-pin --check-signatures --delete-keys --disable-dirmngr --edit-card --edit-key
      --encrypt --export --full-generate-key --generate-key --generate-revocation --import --include-key-block --interactive --list-secret-keys --list-signatures
      --lsign-key --openpgp --print-md --quick-add-uid --quick-generate-key --quick-lsign-key --quick-revoke-sig --quick-revoke-uid --quick-set-expire --quick-sign-key
      --quiet --receive-keys --refresh-keys --search-keys --send-keys --server --sign --sign-key --symmetric --textmode --update-trustdb --verbose --verify
      -K -a -b -c -e -i -k -n -q -s -se -v
    option: --auto-key-locate --default-key --encrypt-to --group --local-user --log-file --options --recipient --tofu-policy -u -z
grep:
  ? ''
  : attached: --color --colour
    flag: --basic-regexp --binary --byte-offset --extended-regexp --fixed-strings --initial-tab --line-buffered --line-number --line-regexp --no-filename
      --no-group-separator --no-ignore-case --no-messages --null --perl-regexp --text --version --with-filename --word-regexp -E -F -G -H -I -NUM -P -T
      -U -V -Z -a -b -h -n -s -w -x
    option: --binary-files --devices --directories --exclude-from --group-separator --label
gunzip:
  ? ''
  : flag: --force --keep --list --name --no-name --quiet --recursive --test --verbose --version -N -f -k -l -n -q -r -t -v
    option: --suffix -S
gzip:
  ? ''
  : flag: --best --decompress --fast --force --keep --license --list --name --no-name --quiet --recursive --rsyncable --test --verbose --version -1 -9 -L
      -N -V -d -f -h -k -l -n -q -r -t -v
    option: --suffix -S
head:
  ? ''
  : flag: --quiet --silent --verbose --version --zero-terminated -q -v -z
helm:
  ? ''
  : flag: --debug --kube-insecure-skip-tls-verify
    option: --burst-limit --color --colour --content-cache --kube-apiserver --kube-as-group --kube-as-user --kube-ca-file --kube-tls-server-name --kube-token
      --qps --registry-config --repository-cache --repository-config
  push:
    flag: --insecure-skip-tls-verify --plain-http
    option: --ca-file --cert-file --key-file --password --username
  uninstall:
    attached: --wait
    flag: --ignore-not-found --keep-history --no-hooks
    option: --cascade --description --timeout
install:
  ? ''
  : attached: --backup --context
    flag: --compare --no-target-directory --preserve-context --preserve-timestamps --strip --verbose --version -C -D -Z -b -c -p -s -v
    option: --strip-program --suffix -S
ionice:
  ? ''
  : flag: --ignore --version -V -h -t
    option: --classdata --pgid --pid --uid -P -p -u
journalctl:
  ? ''
  : attached: --boot --case-sensitive --lines -b -n
    flag: --all --catalog --disk-usage --dmesg --dump-catalog --fields --flush --follow --force --header --list-boots --list-catalog --merge --no-full --no-hostname
      --no-pager --no-tail --pager-end --quiet --relinquish-var --reverse --rotate --setup-keys --show-cursor --smart-relinquish-var --sync --system --update-catalog
      --user --utc --verify --version -N -a -e -f -h -k -m -q -r -x
    option: --after-cursor --cursor --cursor-file --directory --facility --field --file --grep --identifier --image --interval --machine --namespace --output
      --output-fields --priority --root --since --unit --until --user-unit --vacuum-files --vacuum-size --vacuum-time --verify-key -D -F -M -S -U -c -g
      -o -p -t -u
jq:
  ? ''
  : flag: --args --jsonargs --tab -C -M -R -S -c -e -n -r -s
killall:
  ? ''
  : flag: --exact --interactive --older-than --process-group --quiet --verbose --version --wait --younger-than -V -e -g -i -o -q -v -w -y
    option: --context --ns -Z -n
kubectl:
  ? ''
  : flag: --disable-compression --insecure-skip-tls-verify --match-server-version --warnings-as-errors
    option: --as-group --as-uid --cache-dir --certificate-authority --client-certificate --client-key --kuberc --log-flush-frequency --password --profile
      --profile-output --tls-server-name --username --v --vmodule
  apply:
    attached: --cascade --validate
    flag: --all --allow-missing-template-keys --force-conflicts --openapi-patch --overwrite --recursive --server-side --show-managed-fields --wait -R
    option: --field-manager --filename --kustomize --prune-allowlist --subresource -f -k
  config view:
    flag: --allow-missing-template-keys --flatten --merge --minify --raw --show-managed-fields
  cp:
    flag: --no-preserve
    option: --retries
  create:
    attached: --validate
    flag: --allow-missing-template-keys --edit --recursive --save-config --show-managed-fields --windows-line-endings -R
    option: --field-manager --filename --kustomize --raw -f -k
  create clusterrolebinding:
    option: --clusterrole --group --serviceaccount
  create job:
    option: --from
  create token:
    option: --audience --bound-object-kind --bound-object-name --bound-object-uid --duration
  debug:
    flag: --arguments-only --attach --keep-annotations --keep-init-containers --keep-labels --keep-liveness --keep-readiness --keep-startup --quiet --replace
      --same-node --share-processes --stdin --tty -i -q -t
    option: --copy-to --custom --env --filename --image --image-pull-policy --set-image --target -f
  delete:
    attached: --cascade
    flag: --force --ignore-not-found --interactive --now --recursive --wait -R -i
    option: --filename --kustomize --raw -f -k
  drain:
    flag: --delete-emptydir-data --disable-eviction --force --ignore-daemonsets
    option: --chunk-size --pod-selector --skip-wait-for-delete-timeout
  exec:
    flag: --quiet --stdin --tty -i -q -t
    option: --pod-running-timeout
  get:
    flag: --all-namespaces --allow-missing-template-keys --ignore-not-found --no-headers --output-watch-events --recursive --server-print --show-kind --show-labels
      --show-managed-fields --watch --watch-only -A -R -w
    option: --chunk-size --filename --kustomize --label-columns --raw --sort-by --subresource -L -f -k
  patch:
    flag: --allow-missing-template-keys --local --recursive --show-managed-fields -R
    option: --field-manager --filename --kustomize --patch --patch-file --subresource --type -f -k -p
  run:
    attached: --cascade
    flag: --allow-missing-template-keys --attach --command --expose --force --leave-stdin-open --privileged --quiet --recursive --rm --save-config --show-managed-fields
      --stdin --tty --wait -R -i -q -t
    option: --annotations --field-manager --filename --image-pull-policy --kustomize --labels --override-type --overrides --pod-running-timeout --port --restart
      -f -k
  scale:
    flag: --all --allow-missing-template-keys --recursive --show-managed-fields -R
    option: --current-replicas --filename --kustomize --resource-version -f -k
  taint:
    attached: --validate
    flag: --all --allow-missing-template-keys --overwrite --show-managed-fields
    option: --field-manager
ln:
  ? ''
  : attached: --backup
    flag: --directory --interactive --logical --no-target-directory --physical --relative --verbose --version -F -L -P -b -d -i -r -v
ls:
  ? ''
  : attached: --classify --color --hyperlink -F
    flag: --author --context --dereference --dereference-command-line --dereference-command-line-symlink-to-dir --dired --escape --file-type --full-time
      --group-directories-first --hide-control-chars --human-readable --ignore-backups --inode --kibibytes --literal --no-group --numeric-uid-gid --quote-name
      --recursive --reverse --show-control-chars --si --size --version --zero -1 -B -C -D -G -H -L -N -Q -R -S -U -X -Z -b -c -f -g -h -i -k -l -m -n -o
      -q -r -s -t -u -v -x
    option: --block-size --format --hide --ignore --indicator-style --quoting-style --sort --tabsize --time --time-style --width -I -T -w
make:
  ? ''
  : attached: --debug --load-average --max-load --output-sync -O
    flag: --always-make --check-symlink-times --environment-overrides --ignore-errors --keep-going --no-builtin-rules --no-builtin-variables --no-keep-going
      --no-print-directory --no-silent --print-data-base --print-directory --quiet --silent --stop --touch --trace --warn-undefined-variables -B -L -R -S
      -b -d -e -i -k -m -p -r -s -t -w
    option: --assume-new --assume-old --eval --include-dir --new-file --old-file --what-if -E
mariadb:
  ? ''
  : attached: --pager
    flag: --abort-source-on-error --auto-rehash --auto-vertical-output --batch --binary-as-hex --binary-mode --column-names --column-type-info --comments
      --compress --connect-expired-password --debug-check --debug-info --enable-cleartext-plugin --force --html --i-am-a-dummy --ignore-spaces --line-numbers
      --local-infile --named-commands --no-auto-rehash --no-beep --no-defaults --one-database --print-query-on-error --progress-reports --quick --raw --reconnect
      --safe-updates --sandbox --secure-auth --show-warnings --sigint-ignore --silent --skip-column-names --skip-line-numbers --ssl --ssl-verify-server-cert
      --table --unbuffered --verbose --vertical --wait --xml -A -B -C -E -G -H -L -N -T -U -X -b -c -f -i -n -o -q -r -s -t -v -w
    option: --character-sets-dir --connect-timeout --default-auth --default-character-set --defaults-extra-file --defaults-group-suffix --delimiter --max-allowed-packet
      --max-join-size --net-buffer-length --plugin-dir --prompt --protocol --quick-max-column-width --select-limit --server-arg --ssl-ca --ssl-capath --ssl-cert
      --ssl-cipher --ssl-crl --ssl-crlpath --ssl-key --tee --tls-version
mkdir:
  ? ''
  : attached: --context
    flag: --parents --verbose --version -Z -p -v
mktemp:
  ? ''
  : attached: --tmpdir -p
    flag: --quiet --version -q -t -u
    option: --suffix
mv:
  ? ''
  : flag: --context --strip-trailing-slashes --verbose --version -Z -u -v
mvn:
  ? ''
  : flag: --also-make --also-make-dependents --batch-mode --check-plugin-updates --debug --errors --fail-at-end --fail-fast --fail-never --lax-checksums
      --legacy-local-repository --no-plugin-registry --no-plugin-updates --no-snapshot-updates --no-transfer-progress --non-recursive --offline --quiet
      --show-version --strict-checksums --update-plugins --update-snapshots --version -B -C -N -U -V -X -am -amd -c -cpu -e -fae -ff -fn -h -llr -npr -npu
      -nsu -ntp -o -q -up -v
    option: --activate-profiles --builder --color --encrypt-master-password --encrypt-password --file --global-settings --global-toolchains --log-file --resume-from
      --settings --threads --toolchains -b -emp -ep -gs -gt -l -rf -t
mysql:
  ? ''
  : attached: --pager --password1 --password2 --password3
    flag: --auto-rehash --auto-vertical-output --batch --binary-as-hex --binary-mode --column-names --column-type-info --commands --comments --compress
      --connect-expired-password --debug-check --debug-info --enable-cleartext-plugin --force --get-server-public-key --html --i-am-a-dummy --ignore-spaces
      --line-numbers --local-infile --named-commands --no-auto-rehash --no-beep --no-defaults --no-login-paths --one-database --plugin-authentication-webauthn-client-preserve-privacy
      --quick --raw --reconnect --safe-updates --show-warnings --sigint-ignore --silent --skip-column-names --skip-line-numbers --ssl-session-data-continue-on-failed-reuse
      --syslog --system-command --table --telemetry-client --unbuffered --verbose --vertical --wait --xml -A -B -C -E -G -H -L -N -T -U -X -b -c -f -i -j
      -n -o -q -r -s -t -v -w
    option: --authentication-oci-client-config-profile --authentication-openid-connect-client-id-token-file --bind-address --character-sets-dir --compression-algorithms
      --connect-timeout --default-auth --default-character-set --defaults-extra-file --defaults-group-suffix --delimiter --dns-srv-name --histignore --load-data-local-dir
      --max-allowed-packet --max-join-size --net-buffer-length --network-namespace --oci-config-file --plugin-authentication-webauthn-device --plugin-dir
      --prompt --protocol --register-factor --select-limit --server-public-key-path --ssl-ca --ssl-capath --ssl-cert --ssl-cipher --ssl-crl --ssl-crlpath
      --ssl-fips-mode --ssl-key --ssl-mode --ssl-session-data --tee --tls-ciphersuites --tls-sni-servername --tls-version --zstd-compression-level
mysqladmin:
  ? ''
  : attached: --password1 --password2 --password3 --wait -w
    flag: --compress --debug-check --debug-info --enable-cleartext-plugin --force --get-server-public-key --no-beep --no-defaults --no-login-paths --print-defaults
      --relative --show-warnings --silent --ssl-session-data-continue-on-failed-reuse --verbose --version --vertical -? -C -E -V -b -f -r -s -v
    option: --bind-address --character-sets-dir --compression-algorithms --connect-timeout --count --default-auth --default-character-set --defaults-extra-file
      --defaults-file --defaults-group-suffix --login-path --plugin-dir --protocol --server-public-key-path --shutdown-timeout --sleep --socket --ssl-ca
      --ssl-capath --ssl-cert --ssl-cipher --ssl-crl --ssl-crlpath --ssl-fips-mode --ssl-key --ssl-mode --ssl-session-data --tls-ciphersuites --tls-sni-servername
      --tls-version --zstd-compression-level -c -i
nice:
  ? ''
  : flag: --version
node:
  ? ''
  : attached: --inspect --inspect-brk --inspect-wait
    flag: --abort-on-uncaught-exception --allow-addons --allow-child-process --allow-wasi --allow-worker --build-snapshot --completion-bash --cpu-prof --disable-wasm-trap-handler
      --disallow-code-generation-from-strings --enable-etw-stack-walking --enable-fips --enable-network-family-autoselection --enable-source-maps --experimental-eventsource
      --experimental-import-meta-resolve --experimental-network-imports --experimental-network-inspection --experimental-permission --experimental-print-required-tla
      --experimental-test-coverage --experimental-test-module-mocks --experimental-vm-modules --experimental-websocket --expose-gc --force-context-aware
      --force-fips --force-node-api-uncaught-exceptions-policy --frozen-intrinsics --heap-prof --huge-max-old-generation-size --insecure-http-parser --interactive
      --interpreted-frames-native-stack --jitless --no-addons --no-deprecation --no-experimental-detect-module --no-experimental-fetch --no-experimental-global-customevent
      --no-experimental-global-webcrypto --no-experimental-repl-await --no-experimental-require-module --no-extra-info-on-fatal-exception --no-force-async-hooks-checks
      --no-global-search-paths --no-network-family-autoselection --no-warnings --node-memory-debug --openssl-legacy-provider --openssl-shared-config --pending-deprecation
      --preserve-symlinks --preserve-symlinks-main --prof --prof-process --report-compact --report-exclude-network --report-on-fatalerror --report-on-signal
      --test --test-force-exit --test-only --throw-deprecation --tls-max-v1.2 --tls-max-v1.3 --tls-min-v1.0 --tls-min-v1.1 --tls-min-v1.2 --tls-min-v1.3
      --trace-atomics-wait --trace-deprecation --trace-exit --trace-promises --trace-sigint --trace-sync-io --trace-tls --trace-uncaught --trace-warnings
      --track-heap-objects --use-bundled-ca --use-openssl-ca --v8-options --watch --watch-preserve-output --zero-fill-buffers -i
    option: --allow-fs-read --allow-fs-write --build-snapshot-config --cpu-prof-dir --cpu-prof-interval --cpu-prof-name --debug-port --diagnostic-dir --disable-proto
      --disable-warning --dns-result-order --env-file-if-exists --experimental-default-type --experimental-policy --experimental-sea-config --heap-prof-dir
      --heap-prof-interval --heap-prof-name --heapsnapshot-near-heap-limit --heapsnapshot-signal --icu-data-dir --inspect-port --inspect-publish-uid --max-http-header-size
      --network-family-autoselection-attempt-timeout --openssl-config --policy-integrity --redirect-warnings --report-dir --report-directory --report-filename
      --report-signal --secure-heap --secure-heap-min --snapshot-blob --test-concurrency --test-name-pattern --test-reporter --test-reporter-destination
      --test-shard --test-timeout --title --tls-cipher-list --tls-keylog --trace-event-categories --trace-event-file-pattern --trace-require-module --unhandled-rejections
      --use-largepages --v8-pool-size --watch-path
npm:
  ? ''
  : flag: --all --allow-same-version --allow-scripts-pending --allow-scripts-pin --audit --bin-links --browser --bypass-2fa --color --commit-hooks --dangerously-allow-all-scripts
      --dd --ddd --desc --description --dev --diff-ignore-all-space --diff-name-only --diff-no-prefix --diff-text --engine-strict --expect-results --force
      --foreground-scripts --format-package-lock --fund --git-tag-version --global-style --if-present --ignore-scripts --include-attestations --include-staged
      --include-workspace-root --init-private --install-links --iwr --json --legacy-bundling --legacy-peer-deps --link --local --long --no --offline --omit-lockfile-registry-resolved
      --optional --package-lock --package-lock-only --packages-all --parseable --porcelain --prefer-dedupe --prefer-offline --prefer-online --production
      --progress --provenance --quiet --read-only --readonly --rebuild-bundle --save --save-bundle --save-dev --save-exact --save-optional --save-peer --save-prod
      --shrinkwrap --sign-git-commit --sign-git-tag --silent --strict-allow-scripts --strict-peer-deps --strict-ssl --timing --unicode --update-notifier
      --verbose --version --versions --workspaces --workspaces-update --ws --yes -B -D -E -O -P -S -a -d -f -l -n -p -q -s -v -y
    option: --_auth --allow-directory --allow-file --allow-git --allow-remote --allow-scripts --also --audit-level --auth-type --before --ca --cache --cache-max
      --cache-min --cafile --call --cert --cidr --cpu --depth --diff --diff-dst-prefix --diff-src-prefix --diff-unified --editor --enjoy-by --expect-result-count
      --expires --fetch-retries --fetch-retry-factor --fetch-retry-maxtimeout --fetch-retry-mintimeout --fetch-timeout --git --globalconfig --heading --https-proxy
      --include --init-author-email --init-author-name --init-author-url --init-license --init-module --init-type --init-version --init.author.email --init.author.name
      --init.author.url --init.license --init.module --init.version --install-strategy --key --libc --local-address --location --lockfile-version --logs-dir
      --logs-max --maxsockets --message --min-release-age --min-release-age-exclude --name --node-gyp --node-options --noproxy --omit --only --orgs --orgs-permission
      --os --pack-destination --package --packages --packages-and-scopes-permission --password --preid --provenance-file --proxy --reg --replace-registry-host
      --save-prefix --sbom-format --sbom-type --scope --scopes --script-shell --searchexclude --searchlimit --searchopts --searchstaleness --shell --tag-version-prefix
      --token-description --umask --user-agent --viewer --which -L -c -m
npx:
  ? ''
  : flag: --all --allow-same-version --allow-scripts-pending --allow-scripts-pin --audit --bin-links --browser --bypass-2fa --color --commit-hooks --dangerously-allow-all-scripts
      --dd --ddd --desc --description --dev --diff-ignore-all-space --diff-name-only --diff-no-prefix --diff-text --engine-strict --expect-results --force
      --foreground-scripts --format-package-lock --fund --git-tag-version --global --global-style --if-present --ignore-scripts --include-attestations --include-staged
      --include-workspace-root --init-private --install-links --iwr --json --legacy-bundling --legacy-peer-deps --link --local --long --no --offline --omit-lockfile-registry-resolved
      --optional --package-lock --package-lock-only --packages-all --parseable --porcelain --prefer-dedupe --prefer-offline --prefer-online --production
      --progress --provenance --quiet --read-only --readonly --rebuild-bundle --save --save-bundle --save-dev --save-exact --save-optional --save-peer --save-prod
      --shrinkwrap --sign-git-commit --sign-git-tag --silent --strict-allow-scripts --strict-peer-deps --strict-ssl --timing --unicode --update-notifier
      --usage --verbose --version --versions --workspaces --workspaces-update --ws --yes -? -B -D -E -H -O -P -S -a -d -f -g -h -l -n -q -s -v -y
    option: --_auth --access --allow-directory --allow-file --allow-git --allow-remote --allow-scripts --also --audit-level --auth-type --before --ca --cache
      --cache-max --cache-min --cafile --cert --cidr --cpu --depth --diff --diff-dst-prefix --diff-src-prefix --diff-unified --editor --enjoy-by --expect-result-count
      --expires --fetch-retries --fetch-retry-factor --fetch-retry-maxtimeout --fetch-retry-mintimeout --fetch-timeout --git --globalconfig --heading --https-proxy
      --include --init-author-email --init-author-name --init-author-url --init-license --init-module --init-type --init-version --init.author.email --init.author.name
      --init.author.url --init.license --init.module --init.version --install-strategy --key --libc --local-address --location --lockfile-version --loglevel
      --logs-dir --logs-max --maxsockets --message --min-release-age --min-release-age-exclude --name --node-gyp --node-options --noproxy --omit --only
      --orgs --orgs-permission --os --otp --pack-destination --packages --packages-and-scopes-permission --password --preid --provenance-file --proxy --reg
      --replace-registry-host --save-prefix --sbom-format --sbom-type --scope --scopes --script-shell --searchexclude --searchlimit --searchopts --searchstaleness
      --shell --tag --tag-version-prefix --token-description --umask --user-agent --userconfig --viewer --which -C -L -m
nsenter:
  ? ''
  : attached: --cgroup --ipc --mount --net --pid --root --time --user --uts --wd -C -T -U -i -m -n -p -r -u -w
    flag: --all --follow-context --no-fork --version -F -V -Z -a -h
    option: --setgid --setuid --wdns -G -S -W
patch:
  ? ''
  : flag: --backup --backup-if-mismatch --batch --binary --context --ed --force --forward --ignore-whitespace --merge --no-backup-if-mismatch --normal --posix
      --quiet --remove-empty-files --set-time --set-utc --silent --unified --verbose --version -E -N -T -Z -b -c -e -f -l -n -s -t -u -v
    option: --basename-prefix --fuzz --get --ifdef --output --prefix --quoting-style --read-only --reject-file --reject-format --strip --suffix --version-control
      -B -D -V -Y -g -r -z
pg_dump:
  ? ''
  : flag: --binary-upgrade --blobs --column-inserts --create --data-only --disable-dollar-quoting --disable-triggers --enable-row-security --if-exists --inserts
      --load-via-partition-root --no-blobs --no-comments --no-owner --no-password --no-privileges --no-publications --no-security-labels --no-subscriptions
      --no-sync --no-table-access-method --no-tablespaces --no-toast-compression --no-unlogged-table-data --on-conflict-do-nothing --password --quote-all-identifiers
      --schema-only --serializable-deferrable --strict-names --use-set-session-authorization --verbose --version -? -B -C -O -V -W -a -b -s -v -w -x
    option: --compress --dbname --encoding --exclude-schema --exclude-table --exclude-table-data --extension --extra-float-digits --format --host --include-foreign-data
      --jobs --lock-wait-timeout --port --restrict-key --role --rows-per-insert --schema --section --snapshot --superuser --table --username -E -F -N -S
      -T -U -Z -d -e -h -j -n -p -t
pg_restore:
  ? ''
  : flag: --create --data-only --disable-triggers --enable-row-security --exit-on-error --if-exists --no-comments --no-data-for-failed-tables --no-owner
      --no-password --no-privileges --no-publications --no-security-labels --no-subscriptions --no-table-access-method --no-tablespaces --password --schema-only
      --single-transaction --strict-names --use-set-session-authorization --verbose --version -1 -? -C -O -V -W -a -e -s -v -w -x
    option: --exclude-schema --file --format --function --host --index --jobs --port --restrict-key --role --schema --section --superuser --table --trigger
      --use-list --username -I -N -P -S -T
pgrep:
  ? ''
  : flag: --count --ignore-ancestors --lightweight --list-full --list-name --logpidfile --newest --oldest --version -A -L -V -a -c -h -l -n -o -w
    option: --cgroup --delimiter --group --ns --nslist --older --runstates --terminal -G -O -d -r -t
pkill:
  ? ''
  : flag: --count --echo --ignore-ancestors --logpidfile --newest --oldest --version -A -L -V -c -e -h -n -o
    option: --cgroup --group --ns --nslist --older --queue --runstates --terminal -G -O -q -r -t
pnpm:
  ? ''
  : flag: --recursive -r
  config:
    flag: --global --json -g
    option: --location
  exec:
    flag: --aggregate-output --color --fail-if-no-match --no-color --no-reporter-hide-prefix --parallel --report-summary --resume-from --stream --use-stderr
      --workspace-root -h -w
    option: --changed-files-ignore-pattern --filter-prod --test-pattern
  publish:
    flag: --fail-if-no-match --force --ignore-scripts --json --no-git-checks --otp --publish-branch --report-summary
    option: --access --changed-files-ignore-pattern --filter-prod --tag --test-pattern
  run:
    flag: --aggregate-output --color --fail-if-no-match --if-present --no-bail --no-color --parallel --report-summary --reporter-hide-prefix --resume-from
      --sequential --stream --use-stderr --workspace-root -h -w
    option: --changed-files-ignore-pattern --filter-prod --test-pattern
podman:
  ? ''
  : flag: --remote --syslog --transient-store --version -r -v
    option: --cdi-spec-dir --cgroup-manager --conmon --connection --events-backend --hooks-dir --identity --imagestore --module --network-cmd-path --network-config-dir
      --out --root --runroot --runtime --runtime-flag --ssh --storage-driver --storage-opt --tls-ca --tls-cert --tls-key --tmpdir --url --volumepath
  build:
    attached: --pull
    flag: --all-platforms --compat-volumes --compress --created-annotation --disable-compression --disable-content-trust --force-rm --http-proxy --identity-label
      --inherit-annotations --inherit-labels --layers --logsplit --no-cache --no-hostname --no-hosts --omit-history --quiet --rewrite-timestamp --rm --skip-unused-stages
      --squash --squash-all --stdin --tls-verify -D -q
    option: --add-host --annotation --arch --authfile --build-arg --build-arg-file --build-context --cache-from --cache-to --cache-ttl --cap-add --cap-drop
      --cert-dir --cgroup-parent --cgroupns --cpp-flag --cpu-period --cpu-quota --cpu-shares --cpuset-cpus --cpuset-mems --cw --decryption-key --device
      --dns --dns-option --dns-search --env --format --from --group-add --ignorefile --iidfile --ipc --isolation --jobs --label --layer-label --logfile
      --manifest --memory --memory-swap --network --os --os-feature --os-version --pid --platform --retry --retry-delay --sbom --sbom-image-output --sbom-image-purl-output
      --sbom-merge-strategy --sbom-output --sbom-purl-output --sbom-scanner-command --sbom-scanner-image --secret --security-opt --shm-size --sign-by --source-date-epoch
      --target --timestamp --ulimit --unsetannotation --unsetenv --unsetlabel --userns --userns-gid-map --userns-gid-map-group --userns-uid-map --userns-uid-map-user
      --uts --variant --volume -m -v
  buildx build:
    attached: --pull
    flag: --all-platforms --compat-volumes --compress --created-annotation --disable-compression --disable-content-trust --force-rm --http-proxy --identity-label
      --inherit-annotations --inherit-labels --layers --logsplit --no-cache --no-hostname --no-hosts --omit-history --quiet --rewrite-timestamp --rm --skip-unused-stages
      --squash --squash-all --stdin --tls-verify -D -q
    option: --add-host --annotation --arch --authfile --build-arg --build-arg-file --build-context --cache-from --cache-to --cache-ttl --cap-add --cap-drop
      --cert-dir --cgroup-parent --cgroupns --cpp-flag --cpu-period --cpu-quota --cpu-shares --cpuset-cpus --cpuset-mems --cw --decryption-key --device
      --dns --dns-option --dns-search --env --format --from --group-add --ignorefile --iidfile --ipc --isolation --jobs --label --layer-label --logfile
      --manifest --memory --memory-swap --network --os --os-feature --os-version --pid --platform --retry --retry-delay --sbom --sbom-image-output --sbom-image-purl-output
      --sbom-merge-strategy --sbom-output --sbom-purl-output --sbom-scanner-command --sbom-scanner-image --secret --security-opt --shm-size --sign-by --source-date-epoch
      --target --timestamp --ulimit --unsetannotation --unsetenv --unsetlabel --userns --userns-gid-map --userns-gid-map-group --userns-uid-map --userns-uid-map-user
      --uts --variant --volume -m -v
  container cp:
    flag: --archive --overwrite -a
  container exec:
    flag: --detach --interactive --latest --no-session --privileged --tty -d -i -t
    option: --cidfile --preserve-fd --preserve-fds
  container inspect:
    flag: --latest --size -s
    option: --format -f
  container ps:
    flag: --all --external --latest --no-trunc --noheading --ns --pod --size --sync -a -p -s
    option: --last --sort --watch -n -w
  container rm:
    flag: --all --depend --ignore --latest --volumes -a -i
    option: --cidfile --filter --time -t
  container run:
    flag: --detach --disable-content-trust --env-host --http-proxy --init --interactive --no-healthcheck --no-hostname --no-hosts --oom-kill-disable --passwd
      --publish-all --quiet --read-only --read-only-tmpfs --replace --rm --rmi --rootfs --sig-proxy --tls-verify --tty --unsetenv-all -P -d -i -q -t
    option: --annotation --arch --authfile --blkio-weight --blkio-weight-device --cert-dir --cgroup-conf --cgroup-parent --cgroupns --cgroups --chrootdirs
      --cidfile --conmon-pidfile --cpu-period --cpu-quota --cpu-rt-period --cpu-rt-runtime --cpu-shares --cpuset-cpus --cpuset-mems --creds --decryption-key
      --device-cgroup-rule --device-read-bps --device-read-iops --device-write-bps --device-write-iops --dns-option --dns-search --env-merge --gidmap --group-entry
      --health-log-destination --health-max-log-count --health-max-log-size --health-on-failure --health-retries --health-start-period --health-startup-cmd
      --health-startup-interval --health-startup-retries --health-startup-success --health-startup-timeout --health-timeout --hosts-file --hostuser --image-volume
      --init-path --ip --ip6 --label-file --mac-address --memory-reservation --memory-swap --memory-swappiness --oom-score-adj --os --passwd-entry --personality
      --pidfile --pids-limit --pod-id-file --preserve-fd --preserve-fds --rdt-class --requires --retry --retry-delay --sdnotify --seccomp-policy --secret
      --shm-size-systemd --stop-signal --stop-timeout --subgidname --subuidname --sysctl --systemd --timeout --tz --uidmap --umask --unsetenv --uts --variant
  container stop:
    flag: --all --ignore --latest -a -i
    option: --cidfile --filter --time -f -t
  cp:
    flag: --archive --overwrite -a
  exec:
    flag: --detach --interactive --latest --no-session --privileged --tty -d -i -t
    option: --cidfile --preserve-fd --preserve-fds
  image push:
    flag: --compress --disable-content-trust --force-compression --quiet --remove-signatures --tls-verify -q
    option: --authfile --cert-dir --compression-format --compression-level --creds --digestfile --encrypt-layer --encryption-key --format --retry --retry-delay
      --sign-by --sign-by-sigstore --sign-by-sigstore-private-key --sign-by-sq-fingerprint --sign-passphrase-file -f
  inspect:
    flag: --latest --size -s
    option: --format --type -f -t
  machine rm:
    flag: --force --save-ignition --save-image -f
  ps:
    flag: --all --external --latest --no-trunc --noheading --ns --pod --size --sync -a -p -s
    option: --last --sort --watch -n -w
  push:
    flag: --compress --disable-content-trust --force-compression --quiet --remove-signatures --tls-verify -q
    option: --authfile --cert-dir --compression-format --compression-level --creds --digestfile --encrypt-layer --encryption-key --format --retry --retry-delay
      --sign-by --sign-by-sigstore --sign-by-sigstore-private-key --sign-by-sq-fingerprint --sign-passphrase-file -f
  rm:
    flag: --all --depend --ignore --latest --volumes -a -i
    option: --cidfile --filter --time -t
  run:
    flag: --detach --disable-content-trust --env-host --http-proxy --init --interactive --no-healthcheck --no-hostname --no-hosts --oom-kill-disable --passwd
      --publish-all --quiet --read-only --read-only-tmpfs --replace --rm --rmi --rootfs --sig-proxy --tls-verify --tty --unsetenv-all -P -d -i -q -t
    option: --annotation --arch --authfile --blkio-weight --blkio-weight-device --cert-dir --cgroup-conf --cgroup-parent --cgroupns --cgroups --chrootdirs
      --cidfile --conmon-pidfile --cpu-period --cpu-quota --cpu-rt-period --cpu-rt-runtime --cpu-shares --cpuset-cpus --cpuset-mems --creds --decryption-key
      --device-cgroup-rule --device-read-bps --device-read-iops --device-write-bps --device-write-iops --dns-option --dns-search --env-merge --gidmap --group-entry
      --health-log-destination --health-max-log-count --health-max-log-size --health-on-failure --health-retries --health-start-period --health-startup-cmd
      --health-startup-interval --health-startup-retries --health-startup-success --health-startup-timeout --health-timeout --hosts-file --hostuser --image-volume
      --init-path --ip --ip6 --label-file --mac-address --memory-reservation --memory-swap --memory-swappiness --oom-score-adj --os --passwd-entry --personality
      --pidfile --pids-limit --pod-id-file --preserve-fd --preserve-fds --rdt-class --requires --retry --retry-delay --sdnotify --seccomp-policy --secret
      --shm-size-systemd --stop-signal --stop-timeout --subgidname --subuidname --sysctl --systemd --timeout --tz --uidmap --umask --unsetenv --uts --variant
  stop:
    flag: --all --ignore --latest -a -i
    option: --cidfile --filter --time -f -t
  system prune:
    flag: --all --build --external --force -a -f
    option: --filter
  system reset:
    flag: --force -f
  volume rm:
    flag: --all --force -a -f
    option: --time -t
prlimit:
  ? ''
  : flag: --as --core --cpu --data --fsize --locks --memlock --msgqueue --nice --nofile --noheadings --nproc --raw --rss --rtprio --rttime --sigpending
      --stack --verbose --version -V -c -d -e -f -h -i -l -m -n -q -r -s -t -u -v -x -y
    option: --output --pid -o -p
psql:
  ? ''
  : flag: --csv --echo-all --echo-errors --echo-hidden --echo-queries --expanded --field-separator-zero --html --no-align --no-password --no-psqlrc --no-readline
      --password --quiet --record-separator-zero --single-line --single-step --tuples-only -0 -A -E -H -S -W -X -a -b -e -n -q -s -t -w -x -z
    option: --field-separator --log-file --record-separator --table-attr
pytest:
  ? ''
  : flag: --benchmark-autosave --benchmark-disable --benchmark-disable-gc --benchmark-enable --benchmark-only --benchmark-quiet --benchmark-save-data --benchmark-skip
      --benchmark-verbose --cache-clear --co --collect-in-virtualenv --collect-only --continue-on-collection-errors --disable-plugin-autoload --disable-pytest-warnings
      --disable-warnings --doctest-continue-on-failure --doctest-ignore-import-errors --doctest-modules --exitfirst --failed-first --ff --fixtures --fixtures-per-test
      --force-short-summary --full-trace --funcargs --hypothesis-explain --hypothesis-show-statistics --keep-duplicates --last-failed --lf --markers --new-first
      --nf --no-fold-skipped --no-header --no-showlocals --no-summary --noconftest --pdb --pyargs --quiet --runxfail --setup-only --setup-plan --setup-show
      --showlocals --stepwise --stepwise-reset --stepwise-skip --strict --strict-config --strict-markers --sw --sw-reset --sw-skip --trace --trace-config
      --verbose --version --xfail-tb -V -h -l -q -s -v -x
    option: --assert --benchmark-calibration-precision --benchmark-columns --benchmark-compare --benchmark-compare-fail --benchmark-cprofile --benchmark-cprofile-dump
      --benchmark-cprofile-loops --benchmark-cprofile-top --benchmark-group-by --benchmark-histogram --benchmark-json --benchmark-max-time --benchmark-min-rounds
      --benchmark-min-time --benchmark-name --benchmark-netrc --benchmark-save --benchmark-sort --benchmark-storage --benchmark-time-unit --benchmark-timer
      --benchmark-warmup --benchmark-warmup-iterations --cache-show --capture --code-highlight --color --confcutdir --config-file --debug --deselect --doctest-glob
      --doctest-report --durations --durations-min --hypothesis-profile --hypothesis-seed --hypothesis-verbosity --ignore --ignore-glob --import-mode --junit-prefix
      --junit-xml --last-failed-no-failures --lfnf --log-auto-indent --log-cli-date-format --log-cli-format --log-cli-level --log-date-format --log-disable
      --log-file --log-file-date-format --log-file-format --log-file-level --log-file-mode --log-format --log-level --maxfail --override-ini --pastebin
      --pdbcls --pythonwarnings --rootdir --show-capture --tb --verbosity -W -c -o -p -r
python:
  ? ''
  : flag: --help-all --help-env --help-xoptions -B -E -I -O -OO -P -S -b -d -i -q -s -u -v -x
rclone:
  ? ''
  : flag: --ask-password --auto-confirm --azureblob-archive-tier-delete --azureblob-client-send-certificate-chain --azureblob-directory-markers --azureblob-disable-checksum
      --azureblob-disable-instance-discovery --azureblob-env-auth --azureblob-no-check-container --azureblob-no-head-object --azureblob-use-az --azureblob-use-copy-blob
      --azureblob-use-emulator --azureblob-use-msi --azurefiles-client-send-certificate-chain --azurefiles-disable-instance-discovery --azurefiles-env-auth
      --azurefiles-use-az --azurefiles-use-emulator --azurefiles-use-msi --b2-disable-checksum --b2-hard-delete --b2-versions --box-client-credentials --cache-chunk-no-memory
      --cache-db-purge --cache-writes --check-first --checksum --chunker-fail-hard --cloudinary-adjust-media-files-extensions --copy-links --crypt-directory-name-encryption
      --crypt-no-data-encryption --crypt-pass-bad-blocks --crypt-server-side-across-configs --crypt-show-mapping --crypt-strict-names --delete-after --delete-before
      --delete-during --delete-excluded --disable-http-keep-alives --disable-http2 --drime-hard-delete --drive-acknowledge-abuse --drive-allow-import-name-change
      --drive-auth-owner-only --drive-client-credentials --drive-copy-shortcut-content --drive-disable-http2 --drive-env-auth --drive-fast-list-bug-fix
      --drive-keep-revision-forever --drive-metadata-enforce-expansive-access --drive-server-side-across-configs --drive-shared-with-me --drive-show-all-gdocs
      --drive-size-as-quota --drive-skip-checksum-gphotos --drive-skip-dangling-shortcuts --drive-skip-gdocs --drive-skip-shortcuts --drive-starred-only
      --drive-stop-on-download-limit --drive-stop-on-upload-limit --drive-trashed-only --drive-use-created-date --drive-use-shared-date --drive-use-trash
      --dropbox-client-credentials --dropbox-shared-files --dropbox-shared-folders --dropbox-show-all-exports --dropbox-skip-exports --dump-bodies --dump-headers
      --error-on-no-transfer --fast-list --fichier-cdn --fix-case --ftp-allow-insecure-tls-ciphers --ftp-ask-password --ftp-disable-epsv --ftp-disable-mlsd
      --ftp-disable-tls13 --ftp-disable-utf8 --ftp-explicit-tls --ftp-force-list-hidden --ftp-no-check-certificate --ftp-no-check-upload --ftp-tls --ftp-writing-mdtm
      --gcs-anonymous --gcs-bucket-policy-only --gcs-client-credentials --gcs-decompress --gcs-directory-markers --gcs-env-auth --gcs-no-check-bucket --gphotos-client-credentials
      --gphotos-include-archived --gphotos-read-only --gphotos-read-size --hidrive-client-credentials --hidrive-disable-fetching-member-count --http-no-escape
      --http-no-head --http-no-slash --human-readable --ignore-case --ignore-case-sync --ignore-checksum --ignore-errors --ignore-existing --ignore-size
      --ignore-times --imagekit-only-signed --imagekit-versions --immutable --inplace --interactive --internetarchive-disable-checksum --internetarchive-item-derive
      --internxt-skip-hash-validation --jottacloud-client-credentials --jottacloud-hard-delete --jottacloud-no-versions --jottacloud-trashed-only --koofr-setmtime
      --links --local-case-insensitive --local-case-sensitive --local-links --local-no-check-updated --local-no-clone --local-no-preallocate --local-no-set-modtime
      --local-no-sparse --local-nounc --local-unicode-normalization --local-zero-size-links --log-file-compress --log-systemd --mailru-check-hash --mailru-client-credentials
      --mailru-speedup-enable --mega-debug --mega-hard-delete --mega-use-https --memory-discard --metadata --name --no-check-certificate --no-check-dest
      --no-console --no-gzip-encoding --no-traverse --no-unicode-normalization --no-update-dir-modtime --no-update-modtime --one-file-system --onedrive-av-override
      --onedrive-client-credentials --onedrive-delta --onedrive-expose-onenote-files --onedrive-hard-delete --onedrive-no-versions --onedrive-server-side-across-configs
      --oos-attempt-resume-upload --oos-disable-checksum --oos-leave-parts-on-error --oos-no-check-bucket --pcloud-client-credentials --pikpak-no-media-link
      --pikpak-trashed-only --pikpak-use-trash --premiumizeme-client-credentials --progress --progress-terminal-title --protondrive-enable-caching --protondrive-original-file-size
      --protondrive-replace-existing-draft --putio-client-credentials --qingstor-env-auth --quatrix-hard-delete --quatrix-skip-project-folders --quiet --rc
      --rc-enable-metrics --rc-no-auth --rc-serve --rc-serve-no-modtime --rc-web-gui --rc-web-gui-force-update --rc-web-gui-no-open-browser --rc-web-gui-update
      --refresh-times --s3-decompress --s3-directory-bucket --s3-directory-markers --s3-disable-checksum --s3-disable-http2 --s3-env-auth --s3-force-path-style
      --s3-leave-parts-on-error --s3-no-check-bucket --s3-no-head --s3-no-head-object --s3-no-system-metadata --s3-requester-pays --s3-use-accelerate-endpoint
      --s3-use-arn-region --s3-use-dual-stack --s3-use-presigned-request --s3-v2-auth --s3-version-deleted --s3-versions --seafile-2fa --seafile-create-library
      --server-side-across-configs --sftp-ask-password --sftp-copy-is-hardlink --sftp-disable-concurrent-reads --sftp-disable-concurrent-writes --sftp-disable-hashcheck
      --sftp-key-use-agent --sftp-set-modtime --sftp-skip-links --sftp-use-fstat --sftp-use-insecure-cipher --sharefile-client-credentials --size-only --skip-links
      --skip-specials --smb-case-insensitive --smb-hide-special-share --smb-use-kerberos --stats-one-line --stats-one-line-date --suffix-keep-extension
      --sugarsync-hard-delete --swift-env-auth --swift-fetch-until-empty-page --swift-leave-parts-on-error --swift-no-chunk --swift-no-large-objects --syslog
      --track-renames --update --use-cookies --use-json-log --use-mmap --use-server-modtime --webdav-auth-redirect --webdav-owncloud-exclude-mounts --webdav-owncloud-exclude-shares
      --yandex-client-credentials --yandex-hard-delete --yandex-spoof-ua --zoho-client-credentials -I -L -M -P -c -i -l -q -u -x
    option: --alias-description --alias-remote --archive-description --archive-remote --azureblob-access-tier --azureblob-account --azureblob-chunk-size
      --azureblob-client-certificate-password --azureblob-client-certificate-path --azureblob-client-id --azureblob-client-secret --azureblob-connection-string
      --azureblob-copy-concurrency --azureblob-copy-cutoff --azureblob-delete-snapshots --azureblob-description --azureblob-encoding --azureblob-endpoint
      --azureblob-key --azureblob-list-chunk --azureblob-msi-client-id --azureblob-msi-mi-res-id --azureblob-msi-object-id --azureblob-password --azureblob-public-access
      --azureblob-sas-url --azureblob-service-principal-file --azureblob-tenant --azureblob-upload-concurrency --azureblob-upload-cutoff --azureblob-username
      --azurefiles-account --azurefiles-chunk-size --azurefiles-client-certificate-password --azurefiles-client-certificate-path --azurefiles-client-id
      --azurefiles-client-secret --azurefiles-connection-string --azurefiles-description --azurefiles-encoding --azurefiles-endpoint --azurefiles-key --azurefiles-max-stream-size
      --azurefiles-msi-client-id --azurefiles-msi-mi-res-id --azurefiles-msi-object-id --azurefiles-password --azurefiles-sas-url --azurefiles-service-principal-file
      --azurefiles-share-name --azurefiles-tenant --azurefiles-upload-concurrency --azurefiles-username --b2-account --b2-chunk-size --b2-copy-cutoff --b2-description
      --b2-download-auth-duration --b2-download-url --b2-encoding --b2-endpoint --b2-key --b2-lifecycle --b2-sse-customer-algorithm --b2-sse-customer-key
      --b2-sse-customer-key-base64 --b2-sse-customer-key-md5 --b2-test-mode --b2-upload-concurrency --b2-upload-cutoff --b2-version-at --bind --box-access-token
      --box-auth-url --box-box-config-file --box-box-sub-type --box-client-id --box-client-secret --box-commit-retries --box-description --box-encoding
      --box-impersonate --box-list-chunk --box-owned-by --box-root-folder-id --box-token --box-token-url --box-upload-cutoff --buffer-size --bwlimit-file
      --ca-cert --cache-chunk-clean-interval --cache-chunk-path --cache-chunk-size --cache-chunk-total-size --cache-db-path --cache-db-wait-time --cache-description
      --cache-dir --cache-info-age --cache-plex-insecure --cache-plex-password --cache-plex-url --cache-plex-username --cache-read-retries --cache-remote
      --cache-rps --cache-tmp-upload-path --cache-tmp-wait-time --cache-workers --chunker-chunk-size --chunker-description --chunker-hash-type --chunker-remote
      --client-cert --client-key --client-pass --cloudinary-api-key --cloudinary-api-secret --cloudinary-cloud-name --cloudinary-description --cloudinary-encoding
      --cloudinary-eventually-consistent-delay --cloudinary-media-extensions --cloudinary-upload-prefix --cloudinary-upload-preset --color --combine-description
      --combine-upstreams --compare-dest --compress-description --compress-level --compress-mode --compress-ram-cache-limit --compress-remote --contimeout
      --copy-dest --cpuprofile --crypt-description --crypt-filename-encoding --crypt-filename-encryption --crypt-password --crypt-password2 --crypt-remote
      --crypt-suffix --cutoff-mode --default-time --disable --doi-description --doi-doi --doi-doi-resolver-api-url --doi-provider --drime-access-token --drime-chunk-size
      --drime-description --drime-encoding --drime-list-chunk --drime-root-folder-id --drime-upload-concurrency --drime-upload-cutoff --drime-workspace-id
      --drive-auth-url --drive-chunk-size --drive-client-id --drive-client-secret --drive-description --drive-encoding --drive-export-formats --drive-formats
      --drive-impersonate --drive-import-formats --drive-list-chunk --drive-metadata-labels --drive-metadata-owner --drive-metadata-permissions --drive-pacer-burst
      --drive-pacer-min-sleep --drive-resource-key --drive-root-folder-id --drive-scope --drive-service-account-credentials --drive-service-account-file
      --drive-team-drive --drive-token --drive-token-url --drive-upload-cutoff --drive-v2-download-min-size --dropbox-auth-url --dropbox-batch-mode --dropbox-batch-size
      --dropbox-batch-timeout --dropbox-chunk-size --dropbox-client-id --dropbox-client-secret --dropbox-description --dropbox-encoding --dropbox-export-formats
      --dropbox-impersonate --dropbox-pacer-min-sleep --dropbox-root-namespace --dropbox-token --dropbox-token-url --dscp --dump --exclude-from --exclude-if-present
      --expect-continue-timeout --fichier-api-key --fichier-description --fichier-encoding --fichier-file-password --fichier-folder-password --fichier-shared-folder
      --filefabric-description --filefabric-encoding --filefabric-permanent-token --filefabric-root-folder-id --filefabric-token --filefabric-token-expiry
      --filefabric-url --filefabric-version --filelu-chunk-size --filelu-description --filelu-encoding --filelu-key --filelu-upload-cutoff --filen-api-key
      --filen-auth-version --filen-base-folder-uuid --filen-description --filen-email --filen-encoding --filen-master-keys --filen-password --filen-private-key
      --filen-public-key --filen-upload-concurrency --files-from --files-from-raw --filescom-api-key --filescom-description --filescom-encoding --filescom-password
      --filescom-site --filescom-username --filter-from --fs-cache-expire-duration --fs-cache-expire-interval --ftp-close-timeout --ftp-concurrency --ftp-description
      --ftp-encoding --ftp-host --ftp-http-proxy --ftp-idle-timeout --ftp-pass --ftp-port --ftp-shut-timeout --ftp-socks-proxy --ftp-tls-cache-size --ftp-user
      --gcs-access-token --gcs-auth-url --gcs-bucket-acl --gcs-client-id --gcs-client-secret --gcs-description --gcs-encoding --gcs-endpoint --gcs-location
      --gcs-object-acl --gcs-project-number --gcs-service-account-file --gcs-storage-class --gcs-token --gcs-token-url --gcs-user-project --gofile-access-token
      --gofile-account-id --gofile-description --gofile-encoding --gofile-list-chunk --gofile-root-folder-id --gphotos-auth-url --gphotos-batch-mode --gphotos-batch-size
      --gphotos-batch-timeout --gphotos-client-id --gphotos-client-secret --gphotos-description --gphotos-encoding --gphotos-proxy --gphotos-start-year
      --gphotos-token --gphotos-token-url --group --hash-filter --hasher-auto-size --hasher-description --hasher-hashes --hasher-max-age --hasher-remote
      --hdfs-data-transfer-protection --hdfs-description --hdfs-encoding --hdfs-namenode --hdfs-service-principal-name --hdfs-username --header --header-download
      --header-upload --hidrive-auth-url --hidrive-chunk-size --hidrive-client-id --hidrive-client-secret --hidrive-description --hidrive-encoding --hidrive-endpoint
      --hidrive-root-prefix --hidrive-scope-access --hidrive-scope-role --hidrive-token --hidrive-token-url --hidrive-upload-concurrency --hidrive-upload-cutoff
      --http-description --http-headers --http-proxy --http-url --iclouddrive-apple-id --iclouddrive-client-id --iclouddrive-description --iclouddrive-encoding
      --iclouddrive-password --imagekit-description --imagekit-encoding --imagekit-endpoint --imagekit-private-key --imagekit-public-key --imagekit-upload-tags
      --include-from --internetarchive-access-key-id --internetarchive-description --internetarchive-encoding --internetarchive-endpoint --internetarchive-front-endpoint
      --internetarchive-item-metadata --internetarchive-secret-access-key --internetarchive-wait-archive --internxt-description --internxt-email --internxt-encoding
      --internxt-pass --jottacloud-auth-url --jottacloud-client-id --jottacloud-client-secret --jottacloud-description --jottacloud-encoding --jottacloud-md5-memory-limit
      --jottacloud-token --jottacloud-token-url --jottacloud-upload-resume-limit --koofr-description --koofr-encoding --koofr-endpoint --koofr-mountid --koofr-password
      --koofr-provider --koofr-user --kv-lock-time --linkbox-description --linkbox-token --list-cutoff --local-description --local-encoding --local-hashes
      --local-time-type --log-file-max-age --log-file-max-backups --log-file-max-size --log-format --log-level --low-level-retries --mailru-auth-url --mailru-client-id
      --mailru-client-secret --mailru-description --mailru-encoding --mailru-pass --mailru-speedup-file-patterns --mailru-speedup-max-disk --mailru-speedup-max-memory
      --mailru-token --mailru-token-url --mailru-user --max-backlog --max-buffer-memory --max-connections --max-delete --max-delete-size --max-depth --max-duration
      --max-size --max-stats-groups --max-transfer --mega-2fa --mega-description --mega-encoding --mega-pass --mega-user --memory-description --memprofile
      --metadata-exclude --metadata-exclude-from --metadata-filter --metadata-filter-from --metadata-include --metadata-include-from --metadata-mapper --metadata-set
      --metrics-addr --metrics-allow-origin --metrics-baseurl --metrics-cert --metrics-client-ca --metrics-htpasswd --metrics-key --metrics-max-header-bytes
      --metrics-min-tls-version --metrics-pass --metrics-realm --metrics-salt --metrics-server-read-timeout --metrics-server-write-timeout --metrics-template
      --metrics-user --metrics-user-from-header --min-size --modify-window --multi-thread-chunk-size --multi-thread-cutoff --multi-thread-streams --multi-thread-write-buffer-size
      --name-transform --netstorage-account --netstorage-description --netstorage-host --netstorage-protocol --netstorage-secret --onedrive-access-scopes
      --onedrive-auth-url --onedrive-chunk-size --onedrive-client-id --onedrive-client-secret --onedrive-description --onedrive-drive-id --onedrive-drive-type
      --onedrive-encoding --onedrive-hash-type --onedrive-link-password --onedrive-link-scope --onedrive-link-type --onedrive-list-chunk --onedrive-metadata-permissions
      --onedrive-region --onedrive-root-folder-id --onedrive-tenant --onedrive-token --onedrive-token-url --onedrive-upload-cutoff --oos-chunk-size --oos-compartment
      --oos-config-file --oos-config-profile --oos-copy-cutoff --oos-copy-timeout --oos-description --oos-encoding --oos-endpoint --oos-max-upload-parts
      --oos-namespace --oos-provider --oos-region --oos-sse-customer-algorithm --oos-sse-customer-key --oos-sse-customer-key-file --oos-sse-customer-key-sha256
      --oos-sse-kms-key-id --oos-storage-tier --oos-upload-concurrency --oos-upload-cutoff --opendrive-access --opendrive-chunk-size --opendrive-description
      --opendrive-encoding --opendrive-password --opendrive-username --order-by --partial-suffix --password-command --pcloud-auth-url --pcloud-client-id
      --pcloud-client-secret --pcloud-description --pcloud-encoding --pcloud-hostname --pcloud-password --pcloud-root-folder-id --pcloud-token --pcloud-token-url
      --pcloud-username --pikpak-chunk-size --pikpak-description --pikpak-device-id --pikpak-encoding --pikpak-hash-memory-limit --pikpak-pass --pikpak-root-folder-id
      --pikpak-upload-concurrency --pikpak-upload-cutoff --pikpak-user --pikpak-user-agent --pixeldrain-api-key --pixeldrain-api-url --pixeldrain-description
      --pixeldrain-root-folder-id --premiumizeme-auth-url --premiumizeme-client-id --premiumizeme-client-secret --premiumizeme-description --premiumizeme-encoding
      --premiumizeme-token --premiumizeme-token-url --protondrive-2fa --protondrive-app-version --protondrive-description --protondrive-encoding --protondrive-mailbox-password
      --protondrive-otp-secret-key --protondrive-password --protondrive-username --putio-auth-url --putio-client-id --putio-client-secret --putio-description
      --putio-encoding --putio-token --putio-token-url --qingstor-access-key-id --qingstor-chunk-size --qingstor-connection-retries --qingstor-description
      --qingstor-encoding --qingstor-endpoint --qingstor-secret-access-key --qingstor-upload-concurrency --qingstor-upload-cutoff --qingstor-zone --quatrix-api-key
      --quatrix-description --quatrix-effective-upload-time --quatrix-encoding --quatrix-host --quatrix-maximal-summary-chunk-size --quatrix-minimal-chunk-size
      --rc-addr --rc-allow-origin --rc-baseurl --rc-cert --rc-client-ca --rc-files --rc-htpasswd --rc-job-expire-duration --rc-job-expire-interval --rc-key
      --rc-max-header-bytes --rc-min-tls-version --rc-pass --rc-realm --rc-salt --rc-server-read-timeout --rc-server-write-timeout --rc-template --rc-user
      --rc-user-from-header --rc-web-fetch-url --retries --retries-sleep --s3-access-key-id --s3-acl --s3-bucket-acl --s3-chunk-size --s3-copy-cutoff --s3-description
      --s3-download-url --s3-encoding --s3-endpoint --s3-ibm-api-key --s3-ibm-resource-instance-id --s3-list-chunk --s3-list-url-encode --s3-list-version
      --s3-location-constraint --s3-max-upload-parts --s3-might-gzip --s3-profile --s3-provider --s3-region --s3-role-arn --s3-role-external-id --s3-role-session-duration
      --s3-role-session-name --s3-sdk-log-mode --s3-secret-access-key --s3-server-side-encryption --s3-session-token --s3-shared-credentials-file --s3-sign-accept-encoding
      --s3-sse-customer-algorithm --s3-sse-customer-key --s3-sse-customer-key-base64 --s3-sse-customer-key-md5 --s3-sse-kms-key-id --s3-storage-class --s3-upload-concurrency
      --s3-upload-cutoff --s3-use-already-exists --s3-use-data-integrity-protections --s3-use-multipart-etag --s3-use-multipart-uploads --s3-use-unsigned-payload
      --s3-use-x-id --s3-version-at --seafile-description --seafile-encoding --seafile-library --seafile-library-key --seafile-pass --seafile-url --seafile-user
      --sftp-blake3sum-command --sftp-chunk-size --sftp-ciphers --sftp-concurrency --sftp-connections --sftp-crc32sum-command --sftp-description --sftp-hashes
      --sftp-host --sftp-host-key-algorithms --sftp-http-proxy --sftp-idle-timeout --sftp-key-exchange --sftp-key-file --sftp-key-file-pass --sftp-key-pem
      --sftp-known-hosts-file --sftp-macs --sftp-md5sum-command --sftp-pass --sftp-path-override --sftp-port --sftp-pubkey --sftp-pubkey-file --sftp-server-command
      --sftp-set-env --sftp-sha1sum-command --sftp-sha256sum-command --sftp-shell-type --sftp-socks-proxy --sftp-ssh --sftp-subsystem --sftp-user --sftp-xxh128sum-command
      --sftp-xxh3sum-command --shade-api-key --shade-chunk-size --shade-description --shade-drive-id --shade-encoding --shade-endpoint --shade-max-upload-parts
      --shade-token --shade-token-expiry --shade-upload-concurrency --sharefile-auth-url --sharefile-chunk-size --sharefile-client-id --sharefile-client-secret
      --sharefile-description --sharefile-encoding --sharefile-endpoint --sharefile-root-folder-id --sharefile-token --sharefile-token-url --sharefile-upload-cutoff
      --sia-api-password --sia-api-url --sia-description --sia-encoding --sia-user-agent --smb-description --smb-domain --smb-encoding --smb-host --smb-idle-timeout
      --smb-kerberos-ccache --smb-pass --smb-port --smb-spn --smb-user --stats --stats-file-name-length --stats-log-level --stats-one-line-date-format --stats-unit
      --storj-access-grant --storj-api-key --storj-description --storj-passphrase --storj-provider --storj-satellite-address --streaming-upload-cutoff --suffix
      --sugarsync-access-key-id --sugarsync-app-id --sugarsync-authorization --sugarsync-authorization-expiry --sugarsync-deleted-id --sugarsync-description
      --sugarsync-encoding --sugarsync-private-access-key --sugarsync-refresh-token --sugarsync-root-id --sugarsync-user --swift-application-credential-id
      --swift-application-credential-name --swift-application-credential-secret --swift-auth --swift-auth-token --swift-auth-version --swift-chunk-size
      --swift-description --swift-domain --swift-encoding --swift-endpoint-type --swift-key --swift-partial-page-fetch-threshold --swift-region --swift-storage-policy
      --swift-storage-url --swift-tenant --swift-tenant-domain --swift-tenant-id --swift-use-segments-container --swift-user --swift-user-id --syslog-facility
      --temp-dir --timeout --tpslimit --tpslimit-burst --track-renames-strategy --ulozto-app-token --ulozto-description --ulozto-encoding --ulozto-list-page-size
      --ulozto-password --ulozto-root-folder-slug --ulozto-username --union-action-policy --union-cache-time --union-create-policy --union-description --union-min-free-space
      --union-search-policy --union-upstreams --user-agent --verbose --webdav-bearer-token --webdav-bearer-token-command --webdav-description --webdav-encoding
      --webdav-headers --webdav-nextcloud-chunk-size --webdav-pacer-min-sleep --webdav-pass --webdav-unix-socket --webdav-url --webdav-user --webdav-vendor
      --yandex-auth-url --yandex-client-id --yandex-client-secret --yandex-description --yandex-encoding --yandex-token --yandex-token-url --zoho-auth-url
      --zoho-client-id --zoho-client-secret --zoho-description --zoho-encoding --zoho-region --zoho-token --zoho-token-url --zoho-upload-cutoff -f -v
  copy:
    flag: --absolute --create-empty-src-dirs --csv --dir-slash --dirs-only --files-only -d
    option: --combined --dest-after --differ --error --format --hash --match --missing-on-dst --missing-on-src --separator --timeformat -F -s -t
  dedupe:
    flag: --by-hash
    option: --dedupe-mode
  delete:
    flag: --rmdirs
  sync:
    flag: --absolute --create-empty-src-dirs --csv --dir-slash --dirs-only --files-only -d
    option: --combined --dest-after --differ --error --format --hash --match --missing-on-dst --missing-on-src --separator --timeformat -F -s -t
realpath:
  ? ''
  : flag: --canonicalize-existing --canonicalize-missing --logical --no-symlinks --physical --quiet --strip --version --zero -L -P -e -m -q -s -z
    option: --relative-base --relative-to
redis-cli:
  ? ''
  : flag: --askpass --bigkeys --csv --hotkeys --insecure --json --keystats --latency --latency-dist --latency-history --ldb --ldb-sync-mode --memkeys --no-auth-warning
      --no-raw --pipe --quoted-input --quoted-json --raw --replica --stat --tls --verbose --version -2 -3 -4 -6 -X -c -e -x
    option: --cacertdir --cursor --functions-rdb --intrinsic-latency --keystats-samples --lru-test --memkeys-samples --name --pipe-timeout --quoted-pattern
      --rdb --show-pushes --tls-ciphers --tls-ciphersuites --top --vset-recall --vset-recall-count --vset-recall-ef --vset-recall-ele -D -t
restic:
  ? ''
  : flag: --cleanup-cache --insecure-no-password --insecure-tls --json --no-cache --no-extra-verify --no-lock --quiet --verbose -q -v
    option: --cacert --cache-dir --compression --http-user-agent --key-hint --limit-download --limit-upload --option --pack-size --password-command --password-file
      --repo --repository-file --retry-lock --stuck-request-timeout --tls-client-cert -o -p -r
rg:
  ? ''
  : flag: --auto-hybrid-regex --binary --block-buffered --byte-offset --case-sensitive --column --count-matches --crlf --debug --fixed-strings --follow
      --glob-case-insensitive --heading --ignore-file-case-insensitive --include-zero --json --line-buffered --line-number --line-regexp --max-columns-preview
      --mmap --multiline-dotall --no-config --no-filename --no-heading --no-ignore --no-ignore-dot --no-ignore-exclude --no-ignore-files --no-ignore-global
      --no-ignore-messages --no-ignore-parent --no-ignore-vcs --no-line-number --no-messages --no-mmap --no-pcre2-unicode --no-require-git --no-unicode
      --null --one-file-system --pcre2 --pcre2-version --pretty --search-zip --stats --text --trim --type-list --version --vimgrep --with-filename --word-regexp
      -0 -F -H -I -L -N -P -V -a -b -h -n -p -s -w -x -z
    option: --colors --context-separator --dfa-size-limit --encoding --engine --field-context-separator --field-match-separator --iglob --ignore-file --max-columns
      --max-filesize --path-separator --pre --pre-glob --regex-size-limit --sortr --threads --type-add --type-clear -E
rm:
  ? ''
  : attached: --interactive --preserve-root
    flag: --dir --no-preserve-root --one-file-system --verbose --version -I -d -i -v
rsync:
  ? ''
  : flag: --acls --append --append-verify --archive --atimes --blocking-io --checksum --compress --copy-devices --copy-dirlinks --copy-links --copy-unsafe-links
      --crtimes --cvs-exclude --delay-updates --delete-missing-args --devices --dirs --executability --existing --fake-super --force --fsync --fuzzy --group
      --hard-links --human-readable --ignore-errors --ignore-missing-args --ignore-times --inplace --itemize-changes --keep-dirlinks --links --mkpath --munge-links
      --no-OPTION --no-implied-dirs --no-motd --numeric-ids --old-args --old-d --old-dirs --omit-dir-times --omit-link-times --one-file-system --open-noatime
      --owner --partial --perms --preallocate --progress --prune-empty-dirs --quiet --recursive --relative --safe-links --secluded-args --size-only --sparse
      --specials --stats --super --times --trust-sender --update --verbose --version --whole-file --write-devices --xattrs -A -C -D -E -F -H -I -J -K -L
      -N -O -P -R -S -U -V -W -X -a -c -d -g -i -k -l -m -o -p -q -r -s -t -u -v -x -y -z
    option: --address --block-size --checksum-choice --checksum-seed --compare-dest --compress-choice --compress-level --compress-threads --contimeout --copy-as
      --copy-dest --debug --early-input --groupmap --iconv --info --log-file-format --max-alloc --max-size --min-size --modify-window --only-write-batch
      --out-format --outbuf --partial-dir --password-file --protocol --read-batch --remote-option --skip-compress --sockopts --stderr --stop-after --stop-at
      --suffix --temp-dir --usermap --write-batch -B -M
script:
  ? ''
  : attached: --timing -t
    flag: --append --flush --force --quiet --return --version -V -a -e -f -h -q
    option: --echo --log-in --log-io --log-out --log-timing --logging-format --output-limit -B -E -I -O -T -m -o
sed:
  ? ''
  : flag: --debug --follow-symlinks --null-data --posix --regexp-extended --sandbox --separate --unbuffered --version -E -r -s -u -z
    option: --line-length -l
setpriv:
  ? ''
  : flag: --clear-groups --dump --init-groups --keep-groups --nnp --no-new-privs --reset-env --version -V -d -h
    option: --ambient-caps --apparmor-profile --bounding-set --egid --euid --groups --inh-caps --pdeathsig --regid --reuid --rgid --ruid --securebits --selinux-label
shred:
  ? ''
  : attached: --remove
    flag: --exact --force --verbose --version --zero -f -u -v -x -z
sort:
  ? ''
  : flag: --debug --dictionary-order --general-numeric-sort --human-numeric-sort --ignore-case --ignore-leading-blanks --ignore-nonprinting --merge --month-sort
      --numeric-sort --random-sort --reverse --stable --unique --version --version-sort --zero-terminated -M -R -V -b -d -f -g -h -i -m -n -r -s -u -z
    option: --batch-size --buffer-size --check --compress-program --field-separator --files0-from --parallel --random-source --sort --temporary-directory
sqlite:
  ? ''
  : flag: -append -ascii -bail -batch -box -column -csv -deserialize -echo -help -html -ifexists -interactive -json -line -list -markdown -memtrace -no-rowid-in-view
      -nofollow -noinit -pcachetrace -quote -safe -stats -table -tabs -unsafe-testing -vfstrace -zip
    option: -A -escape -lookaside -maxsize -mmap -nonce -pagecache -screenwidth
stdbuf:
  ? ''
  : flag: --version
    option: --error --input --output
strace:
  ? ''
  : attached: --relative-timestamps --syscall-times --tips -D -T -r -t -xx -y
    flag: --debug --failed-only --follow-forks --instruction-pointer --no-abbrev --output-append-mode --output-separately --seccomp-bpf --stack-traces --successful-only
      --summary --summary-only --summary-wall-clock --syscall-number --version -A -C -V -Z -c -d -f -ff -h -i -k -n -v -w -z
    option: --abbrev --attach --columns --const-print-style --decode-pids --detach-on --env --fault --inject --interruptible --kvm --output --quiet --raw
      --read --signal --status --string-limit --summary-columns --summary-sort-by --summary-syscall-overhead --trace --trace-path --user --verbose --write
      -DD -DDD -I -O -P -S -U -X -a -q -qq -qqq -tt -ttt -yy
su:
  ? ''
  : flag: --fast --preserve-environment --pty --version -P -V -f -h -m -p
    option: --group --supp-group --whitelist-environment -w
sudo:
  ? ''
  : flag: --askpass --background --bell --non-interactive --preserve-groups --remove-timestamp --reset-timestamp --set-home --stdin --validate -A -B -E
      -H -P -S -b -h -n -v
    option: --chroot --close-from --command-timeout --host --other-user --role --type
systemctl:
  ? ''
  : flag: --all --failed --firmware-setup --force --full --global --marked --mkdir --no-ask-password --no-block --no-pager --no-reload --no-wall --now --plain
      --quiet --read-only --recursive --reverse --runtime --show-transaction --show-types --system --value --version --wait --with-dependencies -T -a -f
      -h -i -l -q -r
    option: --boot-loader-entry --boot-loader-menu --check-inhibitors --image --job-mode --kill-whom --legend --lines --machine --output --preset-mode --root
      --state --timestamp --what -P -o
systemd-run:
  ? ''
  : flag: --collect --no-ask-password --no-block --on-clock-change --on-timezone-change --pipe --pty --quiet --remain-after-exit --same-dir --scope --send-sighup
      --shell --slice-inherit --user --version --wait -G -P -S -d -h -q -r -t
    option: --description --gid --host --machine --nice --on-boot --on-startup --on-unit-active --on-unit-inactive --path-property --service-type --slice
      --socket-property --timer-property --uid --working-directory -H -M
tail:
  ? ''
  : attached: --follow -f
    flag: --quiet --retry --silent --verbose --version --zero-terminated -F -q -v -z
    option: --max-unchanged-stats --sleep-interval
tar:
  ? ''
  : attached: --atime-preserve --backup --checkpoint --occurrence --one-top-level --totals
    flag: --absolute-names --acls --anchored --auto-compress --block-number --bzip2 --catenate --check-device --check-links --clamp-mtime --compare --compress
      --concatenate --confirmation --delay-directory-restore --delete --dereference --diff --exclude-backups --exclude-caches --exclude-caches-all --exclude-vcs
      --exclude-vcs-ignores --force-local --full-time --gunzip --gzip --hard-dereference --ignore-case --ignore-failed-read --ignore-zeros --incremental
      --interactive --keep-directory-symlink --keep-newer-files --list --lzip --lzma --lzop --multi-volume --no-acls --no-anchored --no-auto-compress --no-check-device
      --no-delay-directory-restore --no-ignore-case --no-ignore-command-error --no-null --no-overwrite-dir --no-recursion --no-same-owner --no-same-permissions
      --no-seek --no-selinux --no-unquote --no-wildcards --no-wildcards-match-slash --no-xattrs --null --numeric-owner --old-archive --one-file-system --overwrite
      --overwrite-dir --portability --posix --preserve-order --preserve-permissions --read-full-records --recursion --recursive-unlink --restrict --same-order
      --same-owner --same-permissions --seek --selinux --show-defaults --show-omitted-dirs --show-snapshot-field-ranges --show-stored-names --show-transformed-names
      --sparse --test-label --touch --uncompress --ungzip --unlink-first --unquote --usage --utc --verbose --verify --version --wildcards --wildcards-match-slash
      --xattrs --xz --zstd -? -A -B -G -J -M -P -R -S -U -W -Z -a -d -h -i -j -l -m -n -o -p -s -t -v -w -z
    option: --add-file --after-date --blocking-factor --checkpoint-action --exclude-from --exclude-ignore --exclude-ignore-recursive --exclude-tag --exclude-tag-all
      --exclude-tag-under --files-from --format --group-map --hole-detection --index-file --info-script --label --level --listed-incremental --mode --mtime
      --new-volume-script --newer --newer-mtime --no-quote-chars --owner-map --pax-option --quote-chars --quoting-style --record-size --rmt-command --rsh-command
      --sort --sparse-version --starting-file --suffix --tape-length --use-compress-program --volno-file --warning --xattrs-exclude --xattrs-include --xform
      -F -H -K -L -N -V -b -b20 -f- -g
taskset:
  ? ''
  : flag: --all-tasks --cpu-list --pid --version -V -a -c -h -p
tee:
  ? ''
  : attached: --output-error
    flag: --ignore-interrupts --version -i -p
terraform:
  ? ''
  : flag: -help
  apply:
    flag: -auto-approve -compact-warnings -input -lock -no-color
    option: -backup -lock-timeout -parallelism -replace -state-out
  force-unlock:
    flag: -force
  init:
    flag: -backend -force-copy -get -ignore-remote-version -input -json -lock -migrate-state -no-color -plugin-dir -reconfigure -upgrade
    option: -backend-config -from-module -lock-timeout -lockfile -test-directory
  output:
    flag: -no-color -raw
  show:
    flag: -no-color
  state rm:
    flag: -dry-run -ignore-remote-version -lock
    option: -backup -lock-timeout
  taint:
    flag: -allow-missing -ignore-remote-version -lock
    option: -lock-timeout
  workspace delete:
    flag: -force -lock
    option: -lock-timeout
time:
  ? ''
  : flag: --append --portability --quiet --verbose --version -V -a -h -p -q -v
timeout:
  ? ''
  : flag: --foreground --preserve-status --verbose --version -v
tofu:
  ? ''
  : flag: -help
  apply:
    flag: -auto-approve -compact-warnings -concise -consolidate-errors -consolidate-warnings -input -json -lock -no-color -show-sensitive
    option: -backup -deprecation -lock-timeout -parallelism -state-out
  force-unlock:
    flag: -force
  init:
    flag: -backend -compact-warnings -consolidate-errors -consolidate-warnings -force-copy -get -ignore-remote-version -input -json -lock -migrate-state
      -no-color -plugin-dir -reconfigure -upgrade
    option: -backend-config -from-module -lock-timeout -lockfile -test-directory
  output:
    flag: -no-color -raw -show-sensitive
  show:
    flag: -config -no-color -show-sensitive
    option: -plan
  state rm:
    flag: -dry-run -ignore-remote-version -lock
    option: -backup -lock-timeout
  taint:
    flag: -allow-missing -ignore-remote-version -lock
    option: -lock-timeout
  workspace delete:
    flag: -force -lock
    option: -lock-timeout
touch:
  ? ''
  : flag: --no-create --no-dereference --version -a -c -f -h -m
    option: --time
truncate:
  ? ''
  : flag: --io-blocks --no-create --version -c -o
uniq:
  ? ''
  : attached: --all-repeated --group
    flag: --count --ignore-case --repeated --unique --version --zero-terminated -D -c -d -i -u -z
    option: --check-chars --skip-chars --skip-fields -f -s -w
unshare:
  ? ''
  : attached: --cgroup --ipc --kill-child --mount --mount-proc --net --pid --time --user --uts -C -T -U -i -m -n -p -u
    flag: --fork --keep-caps --map-auto --map-current-user --map-root-user --version -V -c -f -h -r
    option: --boottime --map-group --map-groups --map-user --map-users --monotonic --propagation --root --setgid --setgroups --setuid -G -R -S
uv:
  ? ''
  : flag: --managed-python --no-cache --no-config --no-managed-python --no-progress --no-python-downloads --offline --quiet --system-certs --verbose --version
      -V -n -q -v
    option: --allow-insecure-host --color
  auth token:
    option: --keyring-provider --username -u
  build:
    flag: --all-packages --force-pep517 --no-binary --no-build --no-build-isolation --no-build-logs --no-create-gitignore --no-index --no-sources --no-verify-hashes
      --refresh --require-hashes --sdist --upgrade --wheel -U
    option: --build-constraints --config-setting --config-settings-package --exclude-newer --exclude-newer-package --extra-index-url --find-links --fork-strategy
      --index-strategy --keyring-provider --link-mode --no-binary-package --no-build-isolation-package --no-build-package --no-sources-package --prerelease
      --prerelease-package --refresh-package --resolution --upgrade-group --upgrade-package -C -P -b -f -i
  pip:
    option: --cert
  publish:
    flag: --no-attestations
    option: --check-url --keyring-provider --password --token --trusted-publishing --username -t -u
  run:
    flag: --active --all-extras --all-groups --all-packages --compile-bytecode --exact --frozen --gui-script --isolated --locked --no-binary --no-build
      --no-build-isolation --no-default-groups --no-dev --no-editable --no-env-file --no-index --no-project --no-sources --no-sync --only-dev --refresh
      --reinstall --script --upgrade -U -s
    option: --config-setting --config-settings-package --exclude-newer --exclude-newer-package --extra-index-url --find-links --fork-strategy --index-strategy
      --keyring-provider --link-mode --no-binary-package --no-build-isolation-package --no-build-package --no-editable-package --no-extra --no-sources-package
      --prerelease --prerelease-package --python-platform --refresh-package --reinstall-package --resolution --upgrade-group --upgrade-package -C -P -f
      -i
  tool run:
    flag: --compile-bytecode --isolated --lfs --no-binary --no-build --no-build-isolation --no-env-file --no-index --no-sources --refresh --reinstall --upgrade
      -U
    option: --build-constraints --config-setting --config-settings-package --constraints --exclude-newer --exclude-newer-package --extra-index-url --find-links
      --fork-strategy --index-strategy --keyring-provider --link-mode --no-binary-package --no-build-isolation-package --no-build-package --no-sources-package
      --overrides --prerelease --prerelease-package --python-platform --refresh-package --reinstall-package --resolution --torch-backend --upgrade-group
      --upgrade-package -C -P -b -c -f -i
  venv:
    flag: --allow-existing --force --no-index --no-project --refresh --relocatable --seed --system-site-packages
    option: --exclude-newer --exclude-newer-package --extra-index-url --find-links --index-strategy --keyring-provider --link-mode --prompt --refresh-package
      -f -i
uvx:
  ? ''
  : flag: --compile-bytecode --isolated --lfs --managed-python --no-binary --no-build --no-build-isolation --no-cache --no-config --no-env-file --no-index
      --no-managed-python --no-progress --no-python-downloads --no-sources --offline --quiet --refresh --reinstall --system-certs --upgrade --verbose --version
      -U -V -h -n -q -v
    option: --allow-insecure-host --build-constraints --color --config-setting --config-settings-package --constraints --directory --exclude-newer --exclude-newer-package
      --extra-index-url --find-links --fork-strategy --index-strategy --keyring-provider --link-mode --no-binary-package --no-build-isolation-package --no-build-package
      --no-sources-package --overrides --prerelease --prerelease-package --python-platform --refresh-package --reinstall-package --resolution --torch-backend
      --upgrade-group --upgrade-package -C -P -b -c -f -i
watch:
  ? ''
  : attached: --differences -d
    flag: --beep --chgexit --color --errexit --exec --no-title --no-wrap --precise --version -b -c -e -g -h -p -t -v -w -x
    option: --equexit -q
wc:
  ? ''
  : flag: --bytes --chars --lines --max-line-length --version --words -L -c -l -m -w
    option: --files0-from
wget:
  ? ''
  : flag: --adjust-extension --ask-password --auth-no-challenge --background --backup-converted --content-disposition --content-on-error --continue --convert-file-only
      --convert-links --debug --delete-after --follow-ftp --force-directories --force-html --ftps-clear-data-connection --ftps-fallback-to-ftp --ftps-implicit
      --ftps-resume-ssl --hsts-file --https-only --ignore-case --ignore-length --inet4-only --inet6-only --keep-session-cookies --max-redirect --mirror
      --no-cache --no-check-certificate --no-clobber --no-config --no-cookies --no-directories --no-dns-cache --no-glob --no-host-directories --no-hsts
      --no-http-keep-alive --no-if-modified-since --no-iri --no-netrc --no-parent --no-passive-ftp --no-proxy --no-remove-listing --no-use-server-timestamps
      --no-verbose --no-warc-compression --no-warc-digests --no-warc-keep-log --page-requisites --preserve-permissions --protocol-directories --quiet --random-wait
      --recursive --relative --retr-symlinks --retry-connrefused --save-headers --server-response --show-progress --span-hosts --strict-comments --timestamping
      --trust-server-names --unlink --verbose --version --warc-cdx --xattr -4 -6 -E -F -H -K -L -N -S -V -b -c -d -h -k -m -nH -nc -nd -np -nv -p -q -r
      -v -x
    option: --accept --accept-regex --append-output --backups --base --bind-address --ca-certificate --ca-directory --certificate --certificate-type --ciphers
      --compression --config --connect-timeout --crl-file --cut-dirs --default-page --dns-timeout --domains --exclude-directories --exclude-domains --execute
      --follow-tags --ftp-password --ftp-user --http-password --http-user --ignore-tags --include-directories --input-file --level --limit-rate --load-cookies
      --local-encoding --output-file --pinnedpubkey --prefer-family --private-key --private-key-type --progress --proxy-password --proxy-user --quota --read-timeout
      --referer --regex-type --reject --reject-regex --rejected-log --remote-encoding --report-speed --restrict-file-names --retry-on-http-error --save-cookies
      --secure-protocol --start-pos --timeout --tries --use-askpass --user-agent --wait --waitretry --warc-dedup --warc-file --warc-header --warc-max-size
      --warc-tempdir -A -B -D -I -Q -R -X -e -l -w
wipefs:
  ? ''
  : attached: --lock
    flag: --backup --force --json --noheadings --parsable --quiet --version -J -V -b -f -h -i -p -q
    option: --output --types -O -t
xargs:
  ? ''
  : attached: --eof -e -l
    flag: --exit --interactive --no-run-if-empty --open-tty --show-limits --verbose --version -0 -o -p -r -t -x
    option: --max-chars --max-lines --process-slot-var
xz:
  ? ''
  : flag: --compress --decompress --extreme --force --keep --list --long-help --quiet --test --verbose --version -H -V -d -e -f -h -k -l -q -t -v -z
    option: --threads -T
