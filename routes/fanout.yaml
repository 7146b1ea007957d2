# A campaign's recipients get their deliveries as they fall due, a few seconds before their dispatch.
- routeTemplate:
    id: campaigns
    parameters:
      - name: class
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "timer:campaigns.{{class}}?delay=0&period=1000"
        steps:
          - setBody: {id: name-class, constant: "{{class}}"}
          - bean: {id: expand-due-recipients, ref: campaignExpander, method: expandDue}
