apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: malote
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: { app.kubernetes.io/name: malote }
  podMetricsEndpoints:
    - port: http
      authorization:
        credentials: { name: malote, key: MALOTE_ADMIN_KEY }
