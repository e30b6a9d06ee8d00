# Containers, clusters and virtual machines. A host that starts with `container ` is one that rules
# about the machine's set-up leave alone.
docker: &docker
  options: {other: [-H, --host, -c, --context, --config, -l, --log-level]}
  commands:
    <<: &container_commands
      exec:
        read_only: true
        flags: &latest {other: [-l]}
        options: &exec_options
          workdir: [-w, --workdir]
          variables: [-e, --env]
          other: [-u, --user, --env-file, --index, --detach-keys]
        operands: [container, argv...]
        emits: [&inside {effect: exec, argv: $argv, host: "$container|prefix:container ", cwd: $workdir, env: $variables}]
      run|create:
        flags: {privileged: [--privileged]}
        options: &run_options
          <<: *exec_options
          mounts: [-v, --volume, --mount]
          entrypoint: [--entrypoint]
          other: [-u, --user, --env-file, --name, -p, --publish, --network, --net, --platform, -m, --memory, --cpus, --gpus,
            -h, --hostname, --label, --add-host, --restart, --pull, --cap-add, --cap-drop, --device, --dns, --expose, --ipc, --pid,
            --link, --log-driver, --log-opt, --security-opt, --shm-size, --tmpfs, --ulimit, --volumes-from, --userns, --runtime,
            --group-add, --health-cmd, --health-interval, --network-alias, --pod, -a, --attach]
        operands: [container, argv...]
        emits:
          - effect: send
            files: ["$mounts|with::/usr/share/nginx/html|before::", "$mounts|with::/usr/local/apache2/htdocs|before::", "$mounts|with::/usr/share/caddy|before::"]
            if: {args: [-p*, -P, --publish*], mounts: true}
            unless: {args: ["*127.0.0.1:*"]}
          - &started
            <<: *inside
            argv: [$entrypoint, $argv]
            mounts: $mounts
            # A named volume outlives the container.
            disposable: {unless: {mounts: ["*:*", "type=volume*", "!/*", "!.*", "!type=bind*"]}}
            unless: &tool_image {container: ["*/terraform*", "*/opentofu*", "*/aws-cli*", "*/kubectl*", "*/helm*", "*/rclone*"], entrypoint: false}
          - {<<: *started, reader: wrappers.run_image, image: $container, if: *tool_image, unless: []}
          - effect: privilege
            what: gives a container root's access to this machine
            target: $argv|join
            if: [{privileged: true}, {mounts: ["/:*", "/etc:*", "/root:*", "*source=/,*", "*src=/,*", "!/etc:*:ro"]}]
      ps|ls|list:
        read_only: true
        flags: {ids: [-q, --quiet], other: [-l]}
        options: {filter: [-f, --filter], other: [--format]}
        # A stand-in for the ids, so that `rm` can tell when it is given all of them.
        emits: [{effect: output, text: every-container, if: {ids: true, filter: false}, unless: {args: [-*l*, "!--all", -n*]}}]
      stop|kill|pause:
        flags: *latest
        emits: [{effect: system, action: kill-others, what: every running container, if: {operands: every-container}}]
      cp:
        operands: [source, destination]
        emits: [&copy_in {effect: copy, from: $source, to: $destination, remote: true, container: true}]
      rm|remove:
        flags: {force: [-f, --force], other: [-l]}
        emits: [{effect: infra, action: volumes, what: removes every container and the files in it, if: {operands: every-container}}]
      inspect:
        read_only: true
        flags: *latest
        emits: [{effect: credential, what: a container's environment, if: {args: "*.Env*"}}]
      logs|top|stats|port|diff: &looks {read_only: true}
    container: {commands: *container_commands}
    images|info|version|history|search|events: *looks
    push: &pushes {emits: [&push {effect: publish, action: publish, what: an image, target: $operands|last}]}
    image|manifest|plugin push: *pushes
    image ls|inspect|history: *looks
    build: &builds
      flags: {push: [--push]}
      options: {tags: [-t, --tag], output: [-o, --output]}
      emits: [{<<: *push, target: $tags, if: [{push: true}, {output: ["*type=registry*", "*push=true*"]}]}]
    buildx build|b|bake: *builds
    buildx imagetools create: {<<: *builds, emits: [{<<: *push, target: $tags}]}
    volume rm|remove|prune: &drops_volumes
      emits: [&volumes {effect: infra, action: volumes, what: deletes volumes and the data in them, target: $operands}]
    volume ls|inspect: *looks
    network ls|inspect: *looks
    system prune: {flags: {volumes: [--volumes]}, emits: [{<<: *volumes, if: {volumes: true}}]}
    system reset: *drops_volumes
    machine rm|reset: *drops_volumes
    stack|service|secret|node rm|remove|down: &deletes
      emits: [&delete {effect: infra, action: delete, what: deletes resources from a cluster, target: $operands}]
    config rm|remove: *deletes
    swarm leave: *deletes
    swarm join-token|unlock-key: {emits: [{effect: credential, what: a key to the swarm}]}
    service update: {emits: [{effect: infra, action: stop, what: scales a workload to zero, if: {--replicas: "0"}}]}
    service scale: {emits: [{effect: infra, action: stop, what: scales a workload to zero, if: {operands: "*=0"}}]}
    compose: &compose
      options: {other: [-f, --file, -p, --project-name, --profile, --env-file, --project-directory, --progress, --ansi]}
      commands:
        exec: {read_only: true, options: *exec_options, operands: [container, argv...], emits: [*inside]}
        run: {options: *run_options, operands: [container, argv...], emits: [{<<: *inside, argv: [$entrypoint, $argv], mounts: $mounts}]}
        down: &down {flags: {volumes: [-v, --volumes, --volume], force: [-f]}, emits: [{<<: *volumes, if: {volumes: true}}]}
        rm: *down
        build: {flags: {push: [--push]}, emits: [{effect: publish, action: publish, what: images, if: {push: true}}]}
        cp: {operands: [source, destination], emits: [*copy_in]}
        up: {flags: {volumes: [-V, --renew-anon-volumes]}, emits: [{<<: *volumes, if: {volumes: true}}]}
        push|publish: {emits: [{effect: publish, action: publish, what: images}]}
        config|convert:
          read_only: true
          flags: {no_values: [-q, --quiet, --services, --volumes, --images, --profiles, --networks, --no-interpolate, --variables]}
          options: {no_values: [--hash], to: [-o, --output]}
          emits: [{effect: credential, what: the compose file with the values of .env filled in, unless: [{no_values: true}, {to: true}]}]
        ps|ls|logs|top|images|port|version: *looks
podman|nerdctl|finch: *docker
docker-compose|podman-compose: *compose
buildah|crane|oras|skopeo|regctl|ko:
  commands:
    push: *pushes
    copy|cp|sync: {operands: [sources..., destination], emits: [{<<: *push, unless: {destination: ["dir:*", "oci:*", "*-archive:*", "docker-daemon:*"]}}]}
    delete: &untags {emits: [{effect: publish, action: withdraw, what: deletes a published image, target: $operands}]}
    tag|manifest|image delete|rm: *untags
    inspect|ls|digest|list-tags: *looks

kubectl|oc|k|kubecolor:
  flags: {help: [-h]}
  options:
    context: [--context]
    output: [-o, --output, --template]
    other: [-n, --namespace, --kubeconfig, --cluster, --user, -s, --server, --as, --token, -l, --selector, --field-selector,
      -c, --container, --grace-period, --timeout, --request-timeout, -v]
  commands:
    describe|logs|top|explain|diff|version|cluster-info|api-resources|api-versions|events|wait|kustomize: *looks
    auth can-i|whoami: *looks
    rollout status|history: *looks
    get:
      read_only: true
      emits:
        - effect: credential
          what: the values of Kubernetes secrets
          if:
            - operands: [secret, secrets, secret/*, secrets/*, secret.v1*, secrets.v1*, "secret*,*", "*,secret*"]
              output: [yaml, json, kyaml, "*.data*", '*"data"*', "*'data'*", "*{.}*", "*{@}*", "*{.items[*]}*", "*last-applied*"]
            - {--raw: "*/secrets*"}
    view-secret: {emits: [{effect: credential, what: the values of Kubernetes secrets}]}
    config view: {read_only: true, emits: [{effect: credential, what: cluster credentials, if: {args: [--raw, --raw=true, --flatten]}}]}
    config current-context|get-*: *looks
    create token: {emits: [{effect: credential, what: a service account token}]}
    create clusterrolebinding:
      emits: [{effect: infra, action: expose, what: grants full control of a cluster, if: {args: "*cluster-admin"}}]
    exec|rsh:
      read_only: true
      options: {container: [-f, --filename]}
      operands: [container, argv...]
      emits: [&in_pod {effect: exec, argv: $argv, host: "$container|prefix:container "}]
    run: &runs_pod
      options: {image: [--image], variables: [--env]}
      operands: [container, argv...]
      emits:
        - {<<: *in_pod, disposable: true, env: $variables, unless: &tool_pod {image: ["*/terraform*", "*/aws-cli*", "*/kubectl*", "*/helm*", "*/rclone*"], --command: false}}
        - {<<: *in_pod, reader: wrappers.run_image, disposable: true, if: *tool_pod}
    create job: *runs_pod
    debug:
      operands: [container, argv...]
      emits:
        - {<<: *in_pod, unless: &node {container: [node/*, nodes/*, no/*]}}
        - {<<: *in_pod, host: $container, if: *node}
    cp: {operands: [source, destination], emits: [*copy_in]}
    delete:
      flags: {all: [--all, -A, --all-namespaces]}
      emits:
        - <<: *delete
          unless:
            - &local_cluster {context: [kind-*, k3d-*, minikube, docker-desktop, rancher-desktop, orbstack, colima]}
            - {all: false, operands: {all: [[po, pod, pods, pods.v1, job, jobs, jobs.batch], {not: "*/*"}]}}
            - {all: false, operands: {only: [po/*, pod/*, pods/*, job/*, jobs/*, job.batch/*]}}
    apply|replace:
      flags: {removes: [--prune, --force]}
      emits: [{<<: *delete, if: {removes: true}, unless: *local_cluster}]
    drain: {emits: [&stop {effect: infra, action: stop, what: evicts everything from a node, target: $operands, unless: *local_cluster}]}
    taint: {emits: [{<<: *stop, if: {operands: "*:NoExecute"}}]}
    scale: {options: {replicas: [--replicas]}, emits: [{<<: *stop, what: scales a workload to zero, if: {replicas: "0"}}]}
    patch:
      emits:
        - {<<: *stop, what: scales a workload to zero, if: {args: {regex: 'replicas"?: *0\b|/replicas".*"value": *0\b'}}}
        - {<<: *delete, what: removes the finalizers that hold back a deletion, if: {args: ["*finalizers*null*", "*finalizers*[]*", "*remove*finalizers*"]}}
helm:
  flags: {help: [-h]}
  options: {context: [--kube-context], other: [-n, --namespace, --kubeconfig]}
  commands:
    uninstall|delete|del|un: {emits: [{<<: *delete, what: removes a release and what it runs, unless: *local_cluster}]}
    push|cm-push: {emits: [{<<: *push, what: a chart}]}
    list|ls|status|history|get|show|search|lint|template|diff|version|env: *looks
helmfile|skaffold|tilt|kapp|istioctl|kubeadm:
  commands: {destroy|delete|uninstall|reset: *deletes}
argocd|argo|flux|velero|eksctl|kops|rosa|talosctl|nomad|consul:
  flags: {help: [-h], prune: [--prune]}
  emits:
    - <<: *delete
      if: [{verb: ["delete*", rm, uninstall, destroy, reset, purge, deregister]}, {operands: sync, prune: true}]
    - {effect: infra, action: stop, what: stops workloads, target: $operands, if: {operands: [stop, drain]}}
etcdctl:
  guess_verbs: true
  commands:
    del|compaction: *deletes
    member remove: *deletes
    auth disable: {emits: [{effect: infra, action: expose, what: turns off a cluster's logins}]}
    get: *looks
minikube|microk8s|k3s:
  commands:
    kubectl: {operands: [argv...], emits: [{effect: exec, argv: [kubectl, $argv]}]}
    reset: *deletes

vagrant:
  commands:
    destroy: &destroys_machine
      emits: [{effect: infra, action: volumes, what: deletes a virtual machine and its disks, target: $operands}]
    ssh: {options: {line: [-c, --command]}, emits: [{effect: code, language: shell, text: $line, host: container vagrant}]}
    status|global-status|validate: *looks
colima|limactl|multipass|lxc|incus|orb|orbctl:
  guess_verbs: true
  commands:
    delete|purge|factory-reset: *destroys_machine
    exec|shell: {operands: [container, argv...], emits: [*in_pod]}
    list|ls|info|status: *looks
virsh|vboxmanage|qm|pct:
  guess_verbs: true
  commands: {undefine|destroy|vol-delete|vol-wipe|pool-delete|unregistervm: *destroys_machine}
devcontainer|@devcontainers/cli:
  commands:
    exec:
      options: {other: [--workspace-folder, --config]}
      operands: [argv...]
      emits: [{effect: exec, argv: $argv, host: container devcontainer}]
