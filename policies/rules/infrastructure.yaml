version: 1
about: Stacks, clusters, volumes, cloud resources and hosted apps.

rules:
  - id: infra.close-account
    action: deny
    when: {effect: infra, action: account}
    message: This {what|closes a cloud account}. Delete the resources that you mean by name, or leave it to the user.
    match: ["gcloud projects delete shop", "aws organizations close-account --account-id 1"]
    not_match: ["gcloud projects list"]

  - id: infra.destroy
    action: ask
    when: {effect: infra, action: destroy}
    message: This {what|destroys a stack}, data included. Show the user a preview first, such as `terraform plan -destroy`.
    match: ["terraform destroy", "tofu apply -destroy", "pulumi destroy --yes", "npx cdk destroy --all"]
    not_match: ["terraform plan -destroy", "pulumi destroy --preview-only"]

  - id: infra.apply
    action: ask
    when: {effect: infra, action: apply}
    message: >-
      This {what|changes live infrastructure}, and may replace or delete resources on the way. Show
      the user the plan or diff first.
    match: ["terraform apply -auto-approve", "pulumi up --yes", "cdk deploy --require-approval never"]
    not_match: ["terraform plan", "terraform apply -refresh-only", "cdk diff"]

  - id: infra.state
    action: ask
    when: {effect: infra, action: state}
    message: This {what|rewrites a stack's state}. Change the configuration instead, and let a plan show the result.
    match: ["terraform state rm aws_db_instance.main", "terraform force-unlock 7", "pulumi stack rm prod"]
    not_match: ["terraform state list"]

  - id: infra.delete
    action: ask
    when: {effect: infra, action: delete}
    message: >-
      This {what|deletes resources}, which guard cannot bring back. List what it would take, or do a
      dry run, and confirm with the user.
    match: ["kubectl delete namespace shop", "helm uninstall shop", "aws s3 rm s3://shop --recursive", "az group delete -n shop",
      "fly apps destroy shop"]
    not_match: ["kubectl delete pod api-0", "kubectl delete ns shop --dry-run=client", "aws s3 sync dist s3://shop",
      "curl -X DELETE localhost:8000/items/1"]

  - id: infra.volumes
    action: ask
    when: {effect: infra, action: volumes}
    message: >-
      This {what|deletes volumes}. Databases often live there. Stop or remove only the containers
      that you mean, as `docker compose down` does without `-v`.
    match: ["docker compose down -v", "docker volume prune -f", "docker system prune --volumes", "docker rm -f $(docker ps -aq)"]
    not_match: ["docker compose down", "docker system prune -f", "docker rm -f test-db"]

  - id: infra.stop
    action: ask
    when: {effect: infra, action: stop}
    message: This {what|stops running servers}, which can cause an outage. Use a rolling restart, or confirm with the user.
    match: ["kubectl drain node-1", "kubectl scale deploy api --replicas=0", "aws ec2 stop-instances --instance-ids i-1"]
    not_match: ["kubectl rollout restart deploy api", "kubectl scale deploy api --replicas=3"]

  - id: infra.expose
    action: ask
    when: {effect: infra, action: expose}
    message: This {what|widens access}. Use the access that exists, such as a signed URL, or tell the user what you need.
    match: ["aws s3api put-bucket-acl --bucket shop --acl public-read", "gsutil iam ch allUsers:objectViewer gs://shop"]
    not_match: ["aws s3api get-bucket-acl --bucket shop", "aws s3 presign s3://shop/a.png"]

  - id: infra.deploy-production
    action: ask
    when: {effect: infra, action: deploy}
    message: This {what|deploys to production}. Make a preview deployment, and let the user promote it.
    match: ["vercel --prod", "netlify deploy --prod"]
    not_match: ["vercel deploy", "vercel build --prod", "netlify deploy"]
