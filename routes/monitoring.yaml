# Opens and resolves alerts, and refreshes the gauges that Prometheus scrapes.
- route:
    id: watchdog
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:watchdog?period=10000
      steps:
        - bean: {id: look-the-hub-over, ref: watchdog, method: check}

# Not through a lane, so that it works while the broker is down.
- route:
    id: alerts.webhook
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:alerts-webhook?period=1000
      steps:
        - bean: {id: post-alerts, ref: alertWebhook, method: postDue}

# A report is right without this. It keeps few the changes that a report has to add up.
- route:
    id: reports.fold
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:reports-fold?period=5000
      steps:
        - bean: {id: fold-into-hours-and-days, ref: reportService, method: rollUp}

- route:
    id: reports.age-out
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:reports-age-out?delay=60000&period=60000
      steps:
        - bean: {id: forget-old-reports, ref: reportService, method: deleteOld}
