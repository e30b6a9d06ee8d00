# Tokens that are known by their prefix. Private keys and passwords in URLs need no entry.
# docs/secrets.md explains the keys.
shapes:
  github-token: {prefix: [ghp_, gho_, ghu_, ghs_, ghr_], length: 30, service: [github, ghe]}
  github-pat: {prefix: github_pat_, characters: A-Za-z0-9_, length: 40, service: [github, ghe]}
  gitlab-token: {prefix: [glpat-, gldt-, glrt-, glptt-, gloas-], characters: &dotted A-Za-z0-9_.-, length: 20}
  atlassian-token: {prefix: [ATATT3, ATCTT3], characters: &padded A-Za-z0-9_=-, length: 60}
  aws-access-key: {prefix: [AKIA, ASIA], characters: A-Z0-9, length: 16, max_length: 16}
  aws-secret-key:
    prefix: [aws_secret_access_key=, "aws_secret_access_key = ", AWS_SECRET_ACCESS_KEY=, 'SecretAccessKey": "']
    characters: A-Za-z0-9+/
    length: 40
    max_length: 40
    keep_prefix: true
  azure-key: {prefix: [AccountKey=, SharedAccessKey=], characters: &base64 A-Za-z0-9+/=, length: 40, keep_prefix: true}
  google-api-key: {prefix: AIza, characters: &url_safe A-Za-z0-9_-, length: 35, max_length: 35, service: google}
  google-client-secret: {prefix: GOCSPX-, characters: *url_safe, length: 24, service: google}
  google-access-token: {prefix: ya29., characters: *dotted, length: 40, service: google}
  digitalocean-token: {prefix: [dop_v1_, doo_v1_, dor_v1_], length: 64, service: digitalocean}
  anthropic-key: {prefix: sk-ant-, characters: *url_safe, length: 32}
  openai-key: {prefix: [sk-proj-, sk-svcacct-, sk-admin-], characters: *url_safe, length: 32}
  openrouter-key: {prefix: sk-or-v1-, length: 48}
  model-api-key: {prefix: [sk-, gsk_, xai-, pplx-, r8_], length: 32}
  huggingface-token: {prefix: hf_, length: 34, max_length: 40}
  stripe-key: {prefix: [sk_live_, rk_live_, sk_test_, rk_test_], length: 20, service: [stripe, clerk]}
  webhook-secret: {prefix: whsec_, characters: *base64, length: 24}
  square-token: {prefix: [sq0atp-, sq0csp-], characters: *url_safe, length: 22, service: square}
  shopify-token: {prefix: [shpat_, shpss_, shpca_, shppa_], length: 32, service: shopify}
  slack-token: {prefix: [xoxb-, xoxp-, xoxa-, xoxr-, xoxs-, xoxe-, xapp-], characters: A-Za-z0-9-, length: 20, service: slack}
  slack-webhook: {prefix: hooks.slack.com/services/, characters: A-Za-z0-9/, length: 40, keep_prefix: true, service: slack}
  discord-webhook:
    prefix: [discord.com/api/webhooks/, discordapp.com/api/webhooks/]
    characters: A-Za-z0-9/_-
    length: 70
    keep_prefix: true
    service: discord
  telegram-token: {prefix: api.telegram.org/bot, characters: "A-Za-z0-9:_-", length: 40, keep_prefix: true, service: telegram}
  sendgrid-key: {prefix: SG., characters: *dotted, length: 60, max_length: 70, holds: ., service: sendgrid}
  npm-token: {prefix: npm_, length: 36, max_length: 40}
  pypi-token: {prefix: pypi-Ag, characters: *url_safe, length: 50}
  rubygems-key: {prefix: rubygems_, length: 48}
  docker-token: {prefix: [dckr_pat_, dckr_oat_], characters: *url_safe, length: 24, service: docker}
  vault-token: {prefix: [hvs., hvb.], characters: *url_safe, length: 24}
  doppler-token: {prefix: [dp.pt., dp.st., dp.sa., dp.ct.], characters: *dotted, length: 40, service: doppler}
  1password-token: {prefix: ops_eyJ, characters: *padded, length: 100}
  age-key: {prefix: AGE-SECRET-KEY-1, characters: A-Z0-9, length: 58}
  databricks-token: {prefix: dapi, characters: a-f0-9, length: 32, max_length: 32}
  supabase-token: {prefix: [sbp_, sb_secret_], characters: *url_safe, length: 30, service: supabase}
  planetscale-token: {prefix: [pscale_tkn_, pscale_pw_], characters: *url_safe, length: 32}
  netlify-token: {prefix: nfp_, length: 36, service: netlify}
  fly-token: {prefix: [fo1_, fm2_], characters: A-Za-z0-9+/=_-, length: 43, service: [fly, machines]}
  pulumi-token: {prefix: pul-, characters: a-f0-9, length: 40, max_length: 40}
  tailscale-key: {prefix: tskey-, characters: A-Za-z0-9-, length: 30, service: tailscale}
  grafana-token: {prefix: [glsa_, glc_], characters: A-Za-z0-9+/=_, length: 32}
  sentry-token: {prefix: [sntrys_, sntryu_], characters: A-Za-z0-9+/=_, length: 60}
  linear-key: {prefix: lin_api_, length: 40, service: linear}
  notion-token: {prefix: ntn_, length: 40, service: notion}
  postman-key: {prefix: PMAK-, characters: A-Za-z0-9-, length: 50, service: postman}
  # These are often public or made up, so they are masked but stop no call.
  jwt: {prefix: eyJ, characters: *dotted, length: 60, holds: .eyJ, mask_only: true}
  bearer-token:
    prefix: ["uthorization: Bearer ", "uthorization: token ", "uthorization: Basic "]
    characters: A-Za-z0-9+/=_.-
    length: 24
    keep_prefix: true
    mask_only: true
