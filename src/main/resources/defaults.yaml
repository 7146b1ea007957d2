# The hub's own Spring settings. A home's application.yaml overrides them.
server:
  port: 8080
  address: 127.0.0.1
  tomcat:
    # More than all the bulkheads admit together.
    threads.max: 688
    max-keep-alive-requests: -1
    connection-timeout: 20s
    # Otherwise a thread would wait for the body of a request that Tomcat itself has refused.
    max-swallow-size: 0
    keep-alive-timeout: 75s
  mime-mappings.yaml: application/yaml

management:
  server:
    port: 8081
    address: 127.0.0.1
  # Nothing reads these, and they are a large part of the cost of a request.
  observations.enable.all: false
  endpoints.web.exposure.include: health,prometheus
  # The hub has checks of its own. Spring's check of the database would wait for each pool in turn.
  health:
    db.enabled: false
    diskspace.enabled: false
    # The hub's own check reads this. It is the embedded broker's min-disk-free.
    diskspace.threshold: 100MB
    ping.enabled: false
    ssl.enabled: false
  endpoint.health:
    status.order: down,out-of-service,degraded,up,unknown
    probes.enabled: true
    show-details: when-authorized
    # The broker is left out, as a hub accepts work without it.
    group.readiness.include: readinessState,database,disk

barid:
  broker:
    port: 61616
    address: 127.0.0.1
  drop.settle: 10s

spring:
  application.name: barid
  autoconfigure.exclude:
    # Observations are off, and their filter would still wrap each request.
    - org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration
    # These would report a stopped route as an outage.
    - org.apache.camel.spring.boot.actuate.health.CamelAvailabilityCheckAutoConfiguration
    - org.apache.camel.spring.boot.actuate.health.CamelHealthCheckAutoConfiguration
  main:
    banner-mode: "off"
    log-startup-info: false
  # BodyFilter reads each body itself, as signatures are over the exact bytes.
  servlet.multipart.enabled: false
  mvc.formcontent.filter.enabled: false
  mvc.publish-request-handled-events: false
  flyway.init-sqls: SET lock_timeout = '10s'

camel:
  main:
    name: barid
    routes-include-pattern: classpath:routes/*.yaml
    yamlDslCompactNotationWarn: false
    # Nothing that a route holds may be spooled to disk.
    stream-caching-enabled: false
    shutdown-timeout: 45
    # Hawtio shows counts for whole routes. Counting single steps would cost each call three times as much.
    jmx-management-statistics-level: RoutesOnly
    jmx-management-m-beans-level: RoutesOnly
  # A home's own route must not repeat a POST unasked.
  component.http.automatic-retries-disabled: true
  component.jms:
    # A message is acknowledged after its route has run, so a node that dies passes it to another.
    acknowledgement-mode-name: CLIENT_ACKNOWLEDGE
    cache-level-name: CACHE_CONSUMER
    # Each timeout is a round trip to the broker. With LaneListenerContainer, a stop does not wait for one.
    consumer-type: Custom
    receive-timeout: 60000
    recovery-interval: 1000
    disable-reply-to: true
    error-handler-log-stack-trace: false
    # A message only says that its lane has work, and a poll makes up for a lost one. So it needs no journal, and may expire,
    # which keeps messages from piling up in a stopped lane.
    explicit-qos-enabled: true
    delivery-persistent: false
    time-to-live: 60000

# The mail library names its logger for the package of our subclass.
logging.group.wire: >-
  dev.barid.provider.smtp, io.netty, io.vertx,
  org.apache.activemq, org.springframework.jms,
  org.apache.camel, org.apache.hc, org.apache.catalina, org.apache.coyote, org.apache.tomcat, org.eclipse.angus,
  org.postgresql, org.springframework.jdbc, org.springframework.security, org.springframework.web

logging.level:
  root: warn
  dev.barid: info
  # At debug these show requests as they are. A lower root level does not reach them.
  wire: warn
  # Artemis's audit log would hold every message's properties.
  org.apache.activemq.audit: "off"
  # The hub reports an outage once. These would report it for every connection and every poll.
  com.zaxxer.hikari: error
  dev.barid.app.LaneListenerContainer: "off"
  org.apache.camel.component.jms.DefaultJmsMessageListenerContainer: "off"
  org.messaginghub.pooled.jms: error
  org.apache.camel.component.mail.MailConsumer: error
  org.springframework.boot.jdbc.health: error
  org.springframework.jdbc.support.JdbcTransactionManager: "off"
  org.springframework.transaction.support.TransactionTemplate: "off"
  # A caller's mistake is reported in the reply, and not in the log.
  org.springframework.web.servlet.PageNotFound: error
  org.springframework.web.servlet.mvc.support.DefaultHandlerExceptionResolver: error
  # The command prints why it could not start.
  org.springframework.boot.SpringApplication: "off"
  org.springframework.boot.diagnostics: "off"
  org.springframework.boot.web.server.servlet.context: error
  org.springframework.boot.tomcat.servlet.DeferredServletContainerInitializers: "off"
  org.apache.catalina.loader: error
