apiVersion: apps/v1
kind: Deployment
metadata:
  name: malote-scheduler
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/component: scheduler }
  template:
    metadata:
      labels: { app.kubernetes.io/component: scheduler }
    spec:
      containers:
        - name: malote
          image: malote
          args: [serve, --role, scheduler]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: malote-scheduler
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: scheduler }
