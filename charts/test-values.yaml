# Switches on each optional part of the chart, for charts/test.
image: {repository: registry.example.com/barid}
database: {url: "jdbc:postgresql://db.internal/barid"}
broker: {url: "tcp://broker.internal:61616"}
env: {REHEARSAL: "false"}
ingress:
  api: {host: barid.example.com, className: nginx, tlsSecret: barid-tls}
  console: {host: barid-ops.example.com, annotations: {nginx.ingress.kubernetes.io/affinity: cookie}}
networkPolicy:
  managementFrom:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress-nginx}}
extraVolumes: [{name: archive, persistentVolumeClaim: {claimName: archive}}]
extraVolumeMounts: [{name: archive, mountPath: /barid/archive}]
files:
  catalog/tenants.yaml: 'shop: {api_keys: ["${SHOP_API_KEY}"], time_zone: UTC}'
