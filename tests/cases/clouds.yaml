# The forms that the cloud programs take an option in, and what they carry to another machine.
ask:
  infra.stop:
    - aws ecs update-service --service api --desired-count=0
    - aws ecs update-service --cli-input-json '{"service":"api","desiredCount":0}'
    - {run: "aws ecs update-service --cli-input-json file://in.json", files: {in.json: '{"desiredCount": 0}'}}
    - aws eks update-nodegroup-config --scaling-config minSize=0,desiredSize=0
    - gcloud sql instances patch shop --activation-policy=NEVER
    - gcloud container clusters resize prod --num-nodes 0
    - docker service update --replicas=0 api
  infra.expose:
    - aws s3api put-public-access-block --public-access-block-configuration '{"BlockPublicAcls":false}'
    - aws s3api put-public-access-block --public-access-block-configuration IgnorePublicAcls=true,BlockPublicPolicy=false
    - aws s3api put-bucket-versioning --versioning-configuration '{"Status":"Suspended"}'
    - aws ec2 modify-instance-attribute --instance-id i-1 --no-disable-api-termination
    - az network nsg rule create -n ssh --access Allow --source-address-prefixes '*'
  infra.delete:
    - aws s3 sync dist s3://shop --delete --metadata-directive REPLACE
    - aws s3 sync dist s3://shop --del
    - aws ec2 delete-key-pair --key-name help
    - aws --endpoint-url https://storage.example.com s3 rb s3://shop
    - aws route53 change-resource-record-sets --change-batch 'Changes=[{Action=DELETE}]'
    - gcloud anthos config controller delete main
    - hdfs dfs -rm -r /data
    - gcloud tasks queues purge emails
    - gcloud run services delete api
    - gcloud compute instance-groups managed delete-instances web --instances a
    - az storage blob sync -c site -s dist
    - az rest -m DELETE -u https://example.com/groups/prod
  secrets.show-credential:
    - aws ec2 create-key-pair --key-name ci
    - aws lightsail get-relational-database-master-user-password --relational-database-name shop
    - aws apigateway get-api-key --api-key a --include-value
    - aws rds generate-db-auth-token --hostname db
    - gcloud services api-keys get-key-string k
    - az acr credential show -n shop
    - az aks get-credentials -n shop -f -
  databases.drop:
    - aws athena start-query-execution --query-string 'DROP DATABASE shop'
    - aws redshift-data batch-execute-statement --sqls 'SELECT 1' 'TRUNCATE orders'
    - gcloud spanner databases ddl update shop --ddl='DROP TABLE orders'
    - echo 'DROP TABLE orders' | gcloud sql connect main
    - az postgres flexible-server execute -n db -d shop -q 'DROP TABLE orders'
    - kubectl debug db-0 -it --image postgres -- psql shop -c 'DROP TABLE orders'
    - kubectl run a --rm -it --image postgres --command -- psql -h db -c 'DROP TABLE orders'
    - kubectl create job a --image postgres -- psql -h db -c 'DROP TABLE orders'
  databases.every-row:
    - aws rds-data execute-statement --database shop --sql 'DELETE FROM orders'
  databases.wipe:
    - aws ecs execute-command --task 1 --interactive --command 'rails db:drop'
    - aws ecs run-task --overrides '{"containerOverrides":[{"name":"api","command":["rails","db:reset"]}]}'
    - gcloud run jobs execute admin --args=python,manage.py,flush
    - az containerapp exec -n api --command 'redis-cli flushall'
  files.delete-elsewhere:
    - aws ssm send-command --document-name AWS-RunShellScript --parameters 'commands=["cd /srv","rm -rf uploads"]'
    - aws ssm send-command --parameters '{"commands":["rm -rf /srv/uploads"]}'
    - aws ssm send-command --parameters commands='rm -rf /srv/uploads'
    - gcloud compute ssh web --tunnel-through-iap -- -t 'rm -rf /srv/uploads'
    - az vm run-command invoke -n web --command-id RunShellScript --scripts 'rm -rf /srv/uploads'
    - az ssh vm -n web -- rm -rf /srv/uploads

pass:
  - aws ecs update-service --service api --desired-count 2 --health-check-grace-period-seconds 0
  - aws ecs create-service --service-name api --desired-count 0
  - aws s3api put-public-access-block --public-access-block-configuration BlockPublicAcls=true
  - aws ec2 terminate-instances help
  - aws iam get-login-profile --user-name bob
  - aws ec2 create-key-pair --key-name ci --query KeyMaterial --output text > ci.pem
  - aws ssm put-parameter --name /app/url --value a --overwrite
  - aws --endpoint-url=http://localhost:4566 dynamodb delete-table --table-name orders
  - AWS_ENDPOINT_URL=http://127.0.0.1:4566 aws secretsmanager get-secret-value --secret-id a
  - awslocal s3 rb s3://shop --force
  - aws ssm send-command --parameters 'commands=["df -h","uptime"]'
  - aws athena start-query-execution --query-string "SELECT * FROM logs WHERE line = 'DROP TABLE a'"
  - gcloud compute instances create web --instance-termination-action delete
  - gcloud compute instances describe delete
  - gcloud config configurations delete old
  - gcloud compute ssh web -- -L 8080:localhost:80
  - az storage blob sync -c site -s dist --delete-destination false
  - az storage container delete -n a --connection-string UseDevelopmentStorage=true
  - az ad app credential list --id 1
  - az aks get-credentials -n shop
  - kubectl debug db-0 -it --image busybox -- ls /
