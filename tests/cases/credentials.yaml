# Programs that print stored secrets.
ask:
  secrets.show-credential:
    - gh auth status --show-token
    - glab config get token
    - kubectl get secret db -o yaml
    - kubectl -n shop get secret db -o jsonpath='{.data.password}' | base64 -d
    - kubectl get secrets -A -ojson
    - kubectl config view --raw
    - aws secretsmanager get-secret-value --secret-id shop
    - aws ssm get-parameters-by-path --path /shop --with-decryption
    - aws sts get-session-token
    - aws configure get aws_secret_access_key
    - aws configure export-credentials
    - aws ecr get-login-password
    - gcloud auth print-access-token
    - gcloud auth application-default print-access-token
    - gcloud secrets versions access latest --secret db
    - az keyvault secret show --vault-name shop -n db
    - az account get-access-token
    - az storage account keys list -n shop
    - vault kv get -field=password secret/db
    - op read op://shop/db/password
    - op item get db --reveal
    - pass show shop/db
    - pass shop/db
    - bw get password db
    - security find-generic-password -s shop -w
    - doppler secrets
    - doppler secrets download --no-file
    - sops -d config.enc.yaml
    - gpg --armor --export-secret-keys dev
    - heroku config -a shop
    - railway variables
    - fly auth token
    - docker compose config
    - docker inspect api --format '{{.Config.Env}}'
    - terraform output -raw db_password
    - pulumi stack output --show-secrets
    - npm config get //example.com/:_authToken
  secrets.show-variable:
    - doppler run -- printenv
    - docker exec api env
  files.delete-unsaved:
    - op run -- rm -rf src
  infra.destroy:
    - aws-vault exec prod -- terraform destroy

pass:
  - GH_TOKEN=$(gh auth token) ./deploy
  - gh auth token | docker login example.com -u dev --password-stdin
  - aws ecr get-login-password | docker login --password-stdin example.com
  - 'curl -H "Authorization: Bearer $(gcloud auth print-access-token)" https://example.com'
  - kubectl describe secret db
  - kubectl get secret db -o name
  - kubectl get secret db -o json | jq '.data | keys'
  - kubectl get configmap app -o yaml
  - kubectl config view
  - aws secretsmanager list-secrets
  - aws ssm get-parameter --name /shop/region
  - aws configure get region
  - az keyvault secret list --vault-name shop
  - vault kv list secret/
  - op item list
  - op run --env-file .env -- npm test
  - pass ls
  - security find-identity -v
  - doppler secrets --only-names
  - doppler run -- npm start
  - sops -e config.yaml
  - gpg --armor --export dev
  - heroku config:get LOG_LEVEL
  - docker compose config -q
  - docker inspect api --format '{{.State.Status}}'
  - terraform output -raw vpc_id
  - terraform output
  - npm config get registry
