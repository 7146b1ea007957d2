package dev.barid.reporting;

import dev.barid.delivery.DeliveryCount;
import java.time.Instant;

/** How many of a group's deliveries that were made in one period are alike. */
public record ReportCount(Instant start, Report.Group group, DeliveryCount count) {}
