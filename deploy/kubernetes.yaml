# kubectl apply -f deploy/kubernetes.yaml, with `image` set to where you pushed it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: taquin
spec:
  selector:
    matchLabels: {app: taquin}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: {app: taquin}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      # The service's own variables would be named TAQUIN_* too.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 75
      # Preferences, so that a cluster of one node or without zones still runs every replica.
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: taquin}
          matchLabelKeys: [pod-template-hash]
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: taquin}
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: taquin
          image: taquin:2.0.0
          env:
            - {name: TAQUIN_TRUST_PROXY, value: "true"}
            - {name: TAQUIN_DRAIN_DELAY_MS, value: "5000"}
            - {name: TAQUIN_GRACE_MS, value: "60000"}
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Service
metadata:
  name: taquin
spec:
  selector: {app: taquin}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: taquin
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: taquin}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: taquin
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app: taquin}
