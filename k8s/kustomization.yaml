# A base. Your overlay names the image and the brokers; the Secret "malote" is yours to make. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [gateway.yaml, dispatcher.yaml, projector.yaml, scheduler.yaml]
labels:
  - pairs: { app.kubernetes.io/name: malote }
    includeSelectors: true
patches:
  - path: every-role.yaml
    target: { kind: Deployment }
configMapGenerator:
  - name: malote
    literals:
      # Scaling is by pods. The default would follow the node's cores.
      - MALOTE_DISPATCHER_THREADS=1
