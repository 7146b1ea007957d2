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
