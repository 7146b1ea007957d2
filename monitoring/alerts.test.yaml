# promtool test rules monitoring/alerts.test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: a busy, healthy hub with a long campaign and a paused tenant fires nothing
    interval: 1m
    input_series:
      - {series: 'up{job="barid", instance="a"}', values: 1x30}
      - {series: 'barid_server_up{job="barid", instance="a", server="database"}', values: 1x30}
      - {series: 'barid_intake_requests_total{job="barid", instance="a", outcome="accepted"}', values: 0+100000x30}
      - {series: 'barid_intake_requests_total{job="barid", instance="a", outcome="refused"}', values: 0+50000x30}
      - {series: 'barid_intake_requests_total{job="barid", instance="a", outcome="failed"}', values: 0+5x30}
      - {series: 'barid_hand_over_seconds_count{job="barid", lane="sms.transactional", class="transactional"}', values: 0+1000x30}
      - {series: 'barid_hand_over_seconds_bucket{job="barid", lane="sms.transactional", class="transactional", le="2.0"}', values: 0+995x30}
      - {series: 'barid_lane_oldest_age_seconds{job="barid", lane="sms.bulk", class="bulk"}', values: 0+60x30}
      - {series: 'barid_handed_over_total{job="barid", lane="sms.bulk", class="bulk"}', values: 0+6000x30}
      - {series: 'barid_lane_oldest_age_seconds{job="barid", lane="email.transactional", class="transactional"}', values: 0+60x30}
      - {series: 'barid_lane_paused{job="barid", lane="email.transactional", class="transactional"}', values: 1x30}
      - {series: 'barid_calls_total{job="barid", account="twilio", lane="sms.bulk", outcome="accepted"}', values: 0+6000x30}
      - {series: 'barid_calls_total{job="barid", account="twilio", lane="sms.bulk", outcome="throttled"}', values: 0+60x30}
      - {series: 'barid_deliveries_total{job="barid", account="twilio", lane="sms.bulk", state="unknown"}', values: 0+6x30}
      - {series: 'barid_deliveries_total{job="barid", account="twilio", lane="sms.bulk", state="failed_permanent"}', values: 0+60x30}
      - {series: 'barid_delivery_reasons_total{job="barid", lane="sms.bulk", class="bulk", reason="expired"}', values: 0+10x30}
      - {series: 'barid_dead_letters{job="barid"}', values: 0x30}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 30m, exp_samples: []}

  - name: one slow code in a quiet night wakes nobody
    interval: 1m
    input_series:
      - {series: 'barid_hand_over_seconds_count{job="barid", lane="sms.transactional", class="transactional"}', values: 0x5 1x5}
      - {series: 'barid_hand_over_seconds_bucket{job="barid", lane="sms.transactional", class="transactional", le="2.0"}', values: 0x11}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 8m, exp_samples: []}

  - name: two nodes that see the same dead letters make one alert, and do not count them twice
    interval: 1m
    input_series:
      - {series: 'barid_dead_letters{job="barid", instance="a"}', values: 7x10}
      - {series: 'barid_dead_letters{job="barid", instance="b"}', values: 7x10}
    alert_rule_test:
      - alertname: BaridDeadLetters
        eval_time: 10m
        exp_alerts:
          - exp_labels: {job: barid, severity: ticket}
            exp_annotations: {summary: "Dead letters wait to be replayed or discarded: 7", runbook: "docs/monitoring.md#dead_letters"}

  - name: a lone expiry on one node fires, and clears
    interval: 1m
    input_series:
      - {series: 'barid_delivery_reasons_total{job="barid", instance="a", lane="sms.transactional", class="transactional", reason="expired"}', values: 0x5 1x15}
      - {series: 'barid_delivery_reasons_total{job="barid", instance="b", lane="sms.transactional", class="transactional", reason="expired"}', values: 0x21}
    alert_rule_test:
      - alertname: BaridTransactionalExpired
        eval_time: 7m
        exp_alerts:
          - exp_labels: {job: barid, lane: sms.transactional, severity: page}
            exp_annotations: {summary: Work in sms.transactional expired before a provider took it, runbook: "docs/monitoring.md#transactional_expired"}
      - {alertname: BaridTransactionalExpired, eval_time: 15m, exp_alerts: []}

  - name: every rule fires when its condition holds
    interval: 1m
    input_series:
      - {series: 'up{job="barid", instance="b"}', values: 0x30}
      - {series: 'barid_server_up{job="barid", instance="a", server="database"}', values: 0x30}
      - {series: 'barid_server_up{job="barid", instance="c", server="database"}', values: 1x30}
      - {series: 'barid_server_up{job="barid", instance="a", server="broker"}', values: 0x30}
      - {series: 'barid_routes_stopped{job="barid", instance="a"}', values: 1x30}
      - {series: 'barid_disk_free_bytes{job="barid", instance="a"}', values: 900000000x30}
      - {series: 'barid_intake_requests_total{job="barid", outcome="accepted"}', values: 0+1000x30}
      - {series: 'barid_intake_requests_total{job="barid", outcome="failed"}', values: 0+2x30}
      - {series: 'barid_acceptance_seconds_count{job="barid", kind="notifications"}', values: 0+1000x30}
      - {series: 'barid_acceptance_seconds_bucket{job="barid", kind="notifications", le="0.2"}', values: 0+980x30}
      - {series: 'barid_hand_over_seconds_count{job="barid", lane="sms.transactional", class="transactional"}', values: 0+1000x30}
      - {series: 'barid_hand_over_seconds_bucket{job="barid", lane="sms.transactional", class="transactional", le="2.0"}', values: 0+980x30}
      - {series: 'barid_lane_oldest_age_seconds{job="barid", lane="sms.transactional", class="transactional"}', values: 0+60x30}
      - {series: 'barid_lane_oldest_age_seconds{job="barid", lane="email.bulk", class="bulk"}', values: 0+60x30}
      - {series: 'barid_delivery_reasons_total{job="barid", lane="sms.transactional", class="transactional", reason="expired"}', values: 0+1x30}
      - {series: 'barid_calls_total{job="barid", account="twilio", lane="sms.bulk", outcome="accepted"}', values: 0+100x30}
      - {series: 'barid_calls_total{job="barid", account="twilio", lane="sms.bulk", outcome="throttled"}', values: 0+10x30}
      - {series: 'barid_deliveries_total{job="barid", account="twilio", lane="sms.bulk", state="unknown"}', values: 0+2x30}
      - {series: 'barid_deliveries_total{job="barid", account="twilio", lane="sms.bulk", state="failed_permanent"}', values: 0+20x30}
      - {series: 'barid_dead_letters{job="barid"}', values: 1x30}
      - {series: 'barid_account_state{job="barid", instance="a", account="twilio", state="open"}', values: 1x30}
      - {series: 'barid_account_state{job="barid", instance="c", account="twilio", state="open"}', values: 0x30}
      - {series: 'barid_unmapped_receipts_total{job="barid", account="twilio"}', values: 0 1x29}
      - {series: 'barid_alerts_open{job="barid", name="account_paused"}', values: 1x30}
      - {series: 'barid_alerts_open{job="barid", name="drop_failed"}', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="BaridAcceptanceFailing"}', value: 1}
          - {labels: '{alertname="BaridAcceptanceSlow"}', value: 1}
          - {labels: '{alertname="BaridNodeDown"}', value: 1}
          - {labels: '{alertname="BaridDatabaseDown"}', value: 1}
          - {labels: '{alertname="BaridBrokerDown"}', value: 1}
          - {labels: '{alertname="BaridDiskLow"}', value: 1}
          - {labels: '{alertname="BaridRouteStopped"}', value: 1}
          - {labels: '{alertname="BaridOtpSlow"}', value: 1}
          - {labels: '{alertname="BaridTransactionalWaiting"}', value: 1}
          - {labels: '{alertname="BaridLaneStalled"}', value: 1}
          - {labels: '{alertname="BaridTransactionalExpired"}', value: 1}
          - {labels: '{alertname="BaridManyFailures"}', value: 1}
          - {labels: '{alertname="BaridUnknownOutcomes"}', value: 1}
          - {labels: '{alertname="BaridDeadLetters"}', value: 1}
          - {labels: '{alertname="BaridAccountPaused"}', value: 1}
          - {labels: '{alertname="BaridBreakerOpen"}', value: 1}
          - {labels: '{alertname="BaridThrottled"}', value: 1}
          - {labels: '{alertname="BaridUnmappedReceipts"}', value: 1}
          - {labels: '{alertname="BaridOtherAlert"}', value: 1}
