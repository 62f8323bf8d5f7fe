# A Kubernetes Indexed Job that works on a planned job, with one pod for each shard.
# Set `image` to where you pushed it, and `completions` to the plan's --shards. Then:
#
#     kubectl apply -f deploy/job.yaml
#
# The claim taquin-jobs must exist, with the access mode ReadWriteMany, and hold the planned folder
# as `job`. docs/jobs.md has the steps.
apiVersion: batch/v1
kind: Job
metadata:
  name: taquin-job
spec:
  completionMode: Indexed
  completions: 64
  parallelism: 64
  # Each shard has its own retries, and one that fails for good does not stop the others.
  backoffLimitPerIndex: 20
  podFailurePolicy:
    rules:
      # An eviction or a preemption is no failure of the shard.
      - action: Ignore
        onPodConditions:
          - {type: DisruptionTarget, status: "True"}
  template:
    metadata:
      labels: {app: taquin-job}
    spec:
      restartPolicy: Never
      # The variables of a service named taquin would be named TAQUIN_* too.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
      containers:
        - name: taquin
          image: taquin:2.0.0
          # Kubernetes gives the shard in JOB_COMPLETION_INDEX.
          args: [job, work, /jobs/job, --progress]
          volumeMounts:
            - {name: jobs, mountPath: /jobs}
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {cpu: "1", memory: 2Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
      volumes:
        - name: jobs
          persistentVolumeClaim: {claimName: taquin-jobs}
