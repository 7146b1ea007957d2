# Opens and resolves alerts, and refreshes the gauges that Prometheus scrapes.
- route:
    id: watchdog
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:watchdog?period=10000
      steps:
        - bean: {id: look-the-hub-over, ref: watchdog, method: check}
