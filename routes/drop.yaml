# Files that are dropped into a folder. Each kind has its own thread, so a campaign's million rows cannot hold up an opt-out.
# DropScanner says why this is a timer and not a file: endpoint.
- routeTemplate:
    id: drop
    parameters:
      - name: kind
      - name: period
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "timer:drop.{{kind}}?delay=0&period={{period}}"
        steps:
          - setBody: {id: set-kind, constant: "{{kind}}"}
          - split:
              id: each-settled-file
              method: {ref: dropScanner, method: settledFiles}
              steps:
                - bean: {id: import-and-report, ref: dropImporter, method: read}
