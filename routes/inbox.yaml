# One query a tick serves all of this node's streams, whichever node wrote what they are told.
- route:
    id: inbox-streams
    routeConfigurationId: leave-to-the-lease
    from:
      uri: timer:inbox-streams?period=250
      steps:
        - bean: {id: end-or-keep-alive, ref: inboxStreams, method: expireOrKeepAlive}
        - bean: {id: tell-changes, ref: inboxStreams, method: sendChanges}
