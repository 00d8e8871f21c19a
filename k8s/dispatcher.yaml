apiVersion: apps/v1
kind: Deployment
metadata:
  name: malote-dispatcher
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: dispatcher }
  template:
    metadata:
      labels: { app.kubernetes.io/component: dispatcher }
    spec:
      containers:
        - name: malote
          image: malote
          args: [serve, --role, dispatcher]
          resources:
            requests: { cpu: '1', memory: 1Gi }
            limits: { memory: 2Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: malote-dispatcher
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: dispatcher }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: malote-dispatcher
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: malote-dispatcher }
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
        target: { type: AverageValue, averageValue: 5k }
