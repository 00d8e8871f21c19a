apiVersion: apps/v1
kind: Deployment
metadata:
  name: malote-gateway
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/component: gateway }
    spec:
      containers:
        - name: malote
          image: malote
          args: [serve, --role, gateway]
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 1Gi }
          lifecycle:
            # Lets the Service stop sending requests before the draining begins.
            preStop:
              exec: { command: [sleep, '5'] }
---
apiVersion: v1
kind: Service
metadata:
  name: malote
spec:
  selector: { app.kubernetes.io/component: gateway }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: malote-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: gateway }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: malote-gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: malote-gateway }
  minReplicas: 2
  maxReplicas: 12
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 80 }
