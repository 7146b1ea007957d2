# A campaign is cut into slices as its recipients fall due, about a second or 2,000 recipients ahead of sending. The lanes
# slices.<class> then turn those into deliveries, on every node at once.
- routeTemplate:
    id: campaigns
    parameters:
      - name: class
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "direct:campaigns.{{class}}"
        steps:
          - bean: {id: slice-due-recipients, ref: campaignSlicer, method: sliceDue}

# A new campaign and a draining lane wake the routes above at once. This timer is for schedules and slow lanes.
- route:
    id: campaigns.timer
    routeConfigurationId: leave-to-the-lease
    from:
      uri: "timer:campaigns?delay=0&period=1000"
      steps:
        - bean: {id: wake-campaign-routes, ref: campaignWakeups, method: wakeDue}
