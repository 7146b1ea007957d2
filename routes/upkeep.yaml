# What a node tells the others, and learns from them.
- route:
    id: heartbeat
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:heartbeat?delay=0&period=500
      steps:
        - bean: {id: leave-room-for-urgent-work, ref: cpuHeadroom, method: adjust}
        - bean: {id: count-live-nodes, ref: nodeHeartbeats, method: heartbeat}
        - bean: {id: read-pauses, ref: pauses, method: refresh}

- route:
    id: reloads
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:reloads?delay=0&period=1000
      steps:
        - bean: {id: follow-other-nodes, ref: reloader, method: pollForReload}

- route:
    id: alerts
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:alerts?period=1000
      steps:
        - bean: {id: save-alerts, ref: alerts, method: save}

- route:
    id: meters
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:meters?period=1000
      steps:
        - bean: {id: save-counts, ref: clusterMetrics, method: save}

- route:
    id: partitions
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:partitions?delay=3600000&period=3600000
      steps:
        - bean: {id: create-ahead, ref: partitions, method: createAhead}

- route:
    id: tidy-up
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:tidy-up?delay=60000&period=60000
      steps:
        - bean: {id: forget-lapsed-quotas, ref: quotas, method: deleteExpired}
        - bean: {id: remove-expired-attachments, ref: attachmentStore, method: removeExpired}
        - bean: {id: remove-discarded-audiences, ref: audienceStore, method: removeDiscarded}
        - bean: {id: forget-old-counts, ref: clusterMetrics, method: deleteOld}
        - bean: {id: close-what-a-reload-left, ref: nodeReloader, method: closeRetiredAccounts}
