# List every node. The login is an operator's, and the role `support` is enough.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: barid
    metrics_path: /actuator/prometheus
    basic_auth: {username: prometheus, password_file: barid-password}
    static_configs:
      - targets: ["127.0.0.1:8081"]
