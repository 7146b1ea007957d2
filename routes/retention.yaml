# What has grown old, and who has asked to be forgotten. Each step commits with its position, so any node goes on from there.
- route:
    id: retention
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:retention?delay=60000&period=60000
      steps:
        - bean: {id: archive-and-remove, ref: retentionJob, method: run}

- route:
    id: erasures
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:erasures?period=1000
      steps:
        - bean: {id: finish-erasures, ref: erasureProcessor, method: advance}
