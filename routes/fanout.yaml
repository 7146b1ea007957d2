# A campaign's recipients get their deliveries as they fall due, about a second or 2,000 recipients ahead of sending.
- routeTemplate:
    id: campaigns
    parameters:
      - name: class
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "direct:campaigns.{{class}}"
        steps:
          - bean: {id: expand-due-recipients, ref: campaignExpander, method: expandDue}

# A new campaign and a draining lane wake the routes above at once. This timer is for schedules and slow lanes.
- route:
    id: campaigns.timer
    routeConfigurationId: leave-to-the-lease
    from:
      uri: "timer:campaigns?delay=0&period=1000"
      steps:
        - bean: {id: wake-campaign-routes, ref: campaignWakeups, method: wakeDue}
