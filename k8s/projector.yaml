apiVersion: apps/v1
kind: Deployment
metadata:
  name: malote-projector
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: projector }
  template:
    metadata:
      labels: { app.kubernetes.io/component: projector }
    spec:
      containers:
        - name: malote
          image: malote
          args: [serve, --role, projector]
          resources:
            requests: { cpu: 500m, memory: 768Mi }
            limits: { memory: 2Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: malote-projector
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: projector }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: malote-projector
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: malote-projector }
  minReplicas: 2
  # A topic has 12 partitions by default, and a thread without one is idle.
  maxReplicas: 12
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 80 }
    - type: Pods
      pods:
        metric: { name: malote_consumer_lag }
        target: { type: AverageValue, averageValue: 50k }
