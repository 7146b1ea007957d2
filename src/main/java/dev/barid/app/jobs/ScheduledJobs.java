package dev.barid.app.jobs;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.barid.account.health.AccountErrorStore;
import dev.barid.account.health.HubPause;
import dev.barid.account.health.Pauses;
import dev.barid.app.reload.ClusterReloader;
import dev.barid.app.reload.NodeReloader;
import dev.barid.audience.AudienceStore;
import dev.barid.callback.AlertWebhook;
import dev.barid.channel.inbox.InboxStreams;
import dev.barid.delivery.Quotas;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.KeyRing;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Shards;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.ingress.file.audience.SecretColumns;
import dev.barid.ingress.file.drop.DropRetention;
import dev.barid.monitoring.Watchdog;
import dev.barid.notification.model.AttachmentStore;
import dev.barid.operations.TestResultStore;
import dev.barid.queue.WorkStore;
import dev.barid.queue.timer.Timers;
import dev.barid.ratelimit.NodeHeartbeats;
import dev.barid.reporting.ReportService;
import dev.barid.retention.RetentionJob;
import dev.barid.retention.erasure.ErasureProcessor;
import dev.barid.shipment.ShipmentListingJob;
import dev.barid.webhook.WebhookReceiver;
import java.time.Duration;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** All housekeeping of a node. Each line gives a job's name, the delay of its first run, its period and its steps. */
@Configuration(proxyBeanMethods = false)
class ScheduledJobs {
    private static final Duration SECOND = ofSeconds(1);
    private static final Duration MINUTE = ofMinutes(1);

    private final BeanFactory beans;

    ScheduledJobs(BeanFactory beans) {
        this.beans = beans;
    }

    @Bean
    JobScheduler jobScheduler(ThrottledLog failureLog) {
        var jobs = new JobScheduler(failureLog);

        // What this node tells the others, and learns from them.
        jobs.add("heartbeat", ZERO, ofMillis(500), bean(NodeHeartbeats.class)::heartbeat, bean(Pauses.class)::refresh);
        // Otherwise the other nodes would take this one's share of call slots while its calls are still in flight.
        jobs.keepRunningWhileRoutesStop("heartbeat");
        jobs.add("shards", ZERO, ofMillis(500), bean(Shards.class)::check);
        jobs.add("shards.stuck", ZERO, ofMillis(500), bean(Shards.class)::cancelStuck);
        jobs.add("reloads", ZERO, SECOND, bean(ClusterReloader.class)::pollForReload);
        jobs.add("data-keys", SECOND, ofSeconds(2), bean(KeyRing.class)::refresh);

        jobs.add("poll", ZERO, ofMillis(250), bean(Timers.class)::poll);
        jobs.add("vacuum", SECOND, SECOND, bean(WorkStore.class)::vacuumIfBusy);
        // A receipt without an attempt id cannot be matched until the reply to its call is recorded.
        jobs.add("receipts.unmatched", SECOND, SECOND, bean(WebhookReceiver.class)::retryUnmatched);
        InboxStreams streams = bean(InboxStreams.class);
        jobs.add("inbox-streams", SECOND, ofMillis(250), streams::expireOrKeepAlive, streams::sendChanges);

        // Monitoring. Alerts are not posted through a lane, so that they leave while the broker is down.
        jobs.add("watchdog", SECOND, ofSeconds(10), bean(Watchdog.class)::check);
        jobs.add("hub-pause", ZERO, ofSeconds(30), bean(HubPause.class)::remind);
        jobs.add("alerts", SECOND, SECOND, bean(Alerts.class)::save);
        jobs.add("alerts.webhook", SECOND, SECOND, bean(AlertWebhook.class)::postDue);
        jobs.add("metrics", SECOND, SECOND, bean(ClusterMetrics.class)::save);
        // Counts are right without the roll-up, which only leaves them fewer changes to add up.
        jobs.add("reports.roll-up", SECOND, ofSeconds(5), bean(ReportService.class)::rollUp);

        // Storage: new partitions, and the deletion of what is old or must be erased.
        jobs.add("partitions", ofHours(1), ofHours(1), bean(Partitions.class)::createAhead);
        jobs.add("retention", MINUTE, MINUTE, bean(RetentionJob.class)::run);
        jobs.add("expired-requests", MINUTE, SECOND, bean(RetentionJob.class)::moveExpiredRequests);
        jobs.add("shipment-listings", SECOND, SECOND, bean(ShipmentListingJob.class)::run);
        jobs.add("erasures", SECOND, SECOND, bean(ErasureProcessor.class)::advance);
        jobs.add("secret-columns", SECOND, ofSeconds(5), bean(SecretColumns.class)::wipeUsed);
        jobs.add("unencrypted-drops", SECOND, MINUTE, bean(DropRetention.class)::deleteStrayFiles);
        jobs.add(
                "reports.retention",
                MINUTE,
                MINUTE,
                bean(ReportService.class)::deleteOld,
                bean(AccountErrorStore.class)::deleteOld,
                bean(TestResultStore.class)::deleteOld);
        jobs.add(
                "clean-up",
                MINUTE,
                MINUTE,
                bean(Quotas.class)::deleteExpired,
                bean(AttachmentStore.class)::removeExpired,
                bean(AudienceStore.class)::removeDiscarded,
                bean(ClusterMetrics.class)::deleteOld,
                bean(NodeReloader.class)::closeRetiredAccounts);
        return jobs;
    }

    private <T> T bean(Class<T> type) {
        return beans.getBean(type);
    }
}
