# Counters and histograms are each node's own, and are summed. Most gauges are the installation's as each node sees it,
# so the highest is taken. One job is one installation.
groups:
  - name: barid-acceptance
    rules:
      - record: job:barid_intake_failures:ratio5m
        expr: |
          sum by (job) (rate(barid_intake_requests_total{outcome="failed"}[5m]))
            / sum by (job) (rate(barid_intake_requests_total{outcome=~"accepted|failed"}[5m]))
      - record: job:barid_intake_failures:ratio30m
        expr: |
          sum by (job) (rate(barid_intake_requests_total{outcome="failed"}[30m]))
            / sum by (job) (rate(barid_intake_requests_total{outcome=~"accepted|failed"}[30m]))
      - record: job:barid_intake_failures:ratio1h
        expr: |
          sum by (job) (rate(barid_intake_requests_total{outcome="failed"}[1h]))
            / sum by (job) (rate(barid_intake_requests_total{outcome=~"accepted|failed"}[1h]))
      - record: job:barid_intake_failures:ratio6h
        expr: |
          sum by (job) (rate(barid_intake_requests_total{outcome="failed"}[6h]))
            / sum by (job) (rate(barid_intake_requests_total{outcome=~"accepted|failed"}[6h]))

      # It has spent 2% of a month's allowance of failures in an hour, or 5% in six, and still does.
      - alert: BaridAcceptanceFailing
        expr: |
          (job:barid_intake_failures:ratio1h > 14.4 * 0.0001 and job:barid_intake_failures:ratio5m > 14.4 * 0.0001)
            or (job:barid_intake_failures:ratio6h > 6 * 0.0001 and job:barid_intake_failures:ratio30m > 6 * 0.0001)
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "Requests fail faster than 99.99% availability allows"
          runbook: docs/monitoring.md#acceptance

      - alert: BaridAcceptanceSlow
        expr: |
          (sum by (job) (increase(barid_acceptance_seconds_count{kind="notifications"}[5m]))
              - sum by (job) (increase(barid_acceptance_seconds_bucket{kind="notifications", le="0.2"}[5m])) >= 3)
            > 0.01 * sum by (job) (increase(barid_acceptance_seconds_count{kind="notifications"}[5m]))
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "Over 1% of notifications take more than 200 ms to accept"
          runbook: docs/monitoring.md#acceptance

  - name: barid-servers
    rules:
      - alert: BaridNodeDown
        expr: up{job=~"barid.*"} == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped"
          runbook: docs/monitoring.md#a-node-or-the-database-is-down

      - alert: BaridDatabaseDown
        expr: min by (job) (barid_server_up{server="database"}) == 0
        for: 30s
        labels: {severity: page}
        annotations:
          summary: "A node cannot write to the database, and accepts nothing"
          runbook: docs/monitoring.md#a-node-or-the-database-is-down

      - alert: BaridBrokerDown
        expr: min by (job) (barid_server_up{server="broker"}) == 0
        for: 30s
        labels: {severity: page}
        annotations:
          summary: "A node cannot reach the broker, and what it accepts waits"
          runbook: docs/monitoring.md#broker_down

      - alert: BaridDiskLow
        expr: barid_disk_free_bytes < 1e9
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} has less than 1 GB free on its home's disk"
          runbook: docs/monitoring.md#disk_low

      - alert: BaridRouteStopped
        expr: barid_routes_stopped > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} has a stopped route"
          runbook: docs/monitoring.md#route_stopped

  - name: barid-sending
    rules:
      - alert: BaridOtpSlow
        expr: |
          (sum by (job, lane) (increase(barid_hand_over_seconds_count{class="transactional"}[5m]))
              - sum by (job, lane) (increase(barid_hand_over_seconds_bucket{class="transactional", le="2.0"}[5m])) >= 3)
            > 0.01 * sum by (job, lane) (increase(barid_hand_over_seconds_count{class="transactional"}[5m]))
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "Over 1% of {{ $labels.lane }} takes more than 2 s to reach a provider"
          runbook: docs/monitoring.md#otp_slow

      - alert: BaridTransactionalWaiting
        expr: |
          max by (job, lane) (barid_lane_oldest_age_seconds{class="transactional"}) > 30
            unless max by (job, lane) (barid_lane_paused) == 1
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "Work in {{ $labels.lane }} has waited for over 30 s"
          runbook: docs/monitoring.md#lane_stalled

      # A campaign is old by design, so age alone says nothing in these lanes.
      - alert: BaridLaneStalled
        expr: |
          max by (job, lane) (barid_lane_oldest_age_seconds{class!="transactional"}) > 60
            unless sum by (job, lane) (rate(barid_handed_over_total[5m])) > 0
            unless max by (job, lane) (barid_lane_paused) == 1
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "Work waits in {{ $labels.lane }}, and none is handed over"
          runbook: docs/monitoring.md#lane_stalled

      - alert: BaridTransactionalExpired
        expr: sum by (job, lane) (increase(barid_delivery_reasons_total{class="transactional", reason="expired"}[5m])) > 0
        labels: {severity: page}
        annotations:
          summary: "Work in {{ $labels.lane }} expired before a provider took it"
          runbook: docs/monitoring.md#transactional_expired

      - alert: BaridManyFailures
        expr: |
          (sum by (job, lane) (increase(barid_deliveries_total{state=~"failed_permanent|dead_letter"}[15m])) >= 10)
            > 0.1 * sum by (job, lane) (increase(barid_calls_total[15m]))
            > 0.1 * (sum by (job, lane) (increase(barid_handed_over_total[15m])) or 0 * sum by (job, lane) (barid_calls_total))
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "Over a tenth of {{ $labels.lane }} fails"
          runbook: docs/monitoring.md#many-failures

      - alert: BaridUnknownOutcomes
        expr: |
          (sum by (job, account) (increase(barid_deliveries_total{state="unknown"}[5m])) >= 3)
            > 0.01 * sum by (job, account) (increase(barid_calls_total[5m]))
            > 0.01 * (sum by (job, account) (increase(barid_handed_over_total[5m])) or 0 * sum by (job, account) (barid_calls_total))
        labels: {severity: ticket}
        annotations:
          summary: "Over 1% of the calls to {{ $labels.account }} may or may not have arrived"
          runbook: docs/monitoring.md#unknown_outcomes

      - alert: BaridDeadLetters
        expr: max by (job) (barid_dead_letters) > 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "Dead letters wait to be replayed or discarded: {{ $value }}"
          runbook: docs/monitoring.md#dead_letters

  - name: barid-providers
    rules:
      # Not the account's state, which an operator's pause sets too.
      - alert: BaridAccountPaused
        expr: max by (job) (barid_alerts_open{name="account_paused"}) > 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "A provider refuses an account's login, balance or sender"
          runbook: docs/monitoring.md#account_paused

      - alert: BaridBreakerOpen
        expr: max by (job, account) (barid_account_state{state="open"}) == 1
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "Most calls to {{ $labels.account }} fail"
          runbook: docs/monitoring.md#breaker_open

      - alert: BaridThrottled
        expr: |
          sum by (job, account) (rate(barid_calls_total{outcome="throttled"}[5m]))
            > 0.05 * sum by (job, account) (rate(barid_calls_total[5m]))
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.account }} throttles over 5% of calls"
          runbook: docs/monitoring.md#slowed_down

      - alert: BaridUnmappedReceipts
        expr: sum by (job, account) (increase(barid_unmapped_receipts_total[1h])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.account }} sends events that mean nothing to the hub"
          runbook: docs/monitoring.md#unmapped_event

      - alert: BaridOtherAlert
        expr: max by (job, name) (barid_alerts_open{name=~"ceiling_reached|allowance_spent|no_route|set_aside|drop_failed|shard_down"}) > 0
        labels: {severity: ticket}
        annotations:
          summary: "The hub has raised {{ $labels.name }}"
          runbook: docs/monitoring.md#{{ $labels.name }}
