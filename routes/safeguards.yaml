# After a rotation, a node starts to seal with the fresh data key.
- route:
    id: data-keys
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:data-keys?period=2000
      steps:
        - bean: {id: read-data-keys, ref: keyRing, method: refresh}

# A hub that is paused as a whole keeps saying so.
- route:
    id: hub-pause
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:hub-pause?delay=0&period=30000
      steps:
        - bean: {id: alert-while-paused, ref: hubPause, method: remind}
