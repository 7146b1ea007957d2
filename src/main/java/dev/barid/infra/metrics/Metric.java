package dev.barid.infra.metrics;

import java.time.Duration;
import java.util.List;

/** What the hub counts, and what Prometheus calls it. */
public enum Metric {
    /** Requests to send or to register, by how they were answered. */
    INTAKE_REQUESTS("intake.requests", Labels.KIND, "outcome"),
    /** The time from a request's arrival until it was stored and answered. */
    ACCEPTANCE_TIME("acceptance", Labels.KIND, ""),
    /** Requests to a provider, by how they ended. */
    CALLS("calls", Labels.ACCOUNT_AND_LANE, "outcome"),
    /** Work that joined a lane's backlog, except campaign deliveries, which all wait from the campaign's start. */
    ARRIVED("arrived", Labels.LANE, ""),
    /** Deliveries, callbacks and parcel records that a provider accepted or permanently refused. */
    HANDED_OVER("handed.over", Labels.ACCOUNT_AND_LANE, ""),
    /** The time from the request for a message until the start of the call that the provider accepted. */
    HAND_OVER_TIME("hand.over", Labels.ACCOUNT_AND_LANE, ""),
    /** Deliveries that entered a state, except the states on the way to a call. */
    DELIVERIES("deliveries", Labels.ACCOUNT_AND_LANE, "state"),
    /** Why deliveries were not sent, failed or are unknown. */
    DELIVERY_REASONS("delivery.reasons", Labels.LANE, "reason"),
    /** Signed events with a status that the hub does not know, or that match nothing that it sent. */
    UNMAPPED_RECEIPTS("unmapped.receipts", Labels.ACCOUNT, "why"),
    /** Receipts that came after one that outranks them, and so changed nothing. */
    REFUSED_REGRESSIONS("refused.regressions", Labels.ACCOUNT, ""),
    /** Parcel records in registration calls, by outcome. */
    PARCEL_RECORDS("parcel.records", Labels.ACCOUNT_AND_LANE, "outcome"),
    /** Tracking pushes, by whether they were newer than the stored status. */
    PARCEL_UPDATES("parcel.updates", Labels.ACCOUNT, "outcome"),
    TIME_TO_REGISTER("parcel.registration", Labels.ACCOUNT_AND_LANE, ""),
    /** The time from a push's arrival until it is applied. */
    WEBHOOK_LAG("parcel.webhook.lag", Labels.ACCOUNT, ""),
    /** The time from a carrier's scan until the hub knows of it. */
    SCAN_AGE("parcel.scan.age", Labels.ACCOUNT, "");

    /** What a transactional message's {@link #HAND_OVER_TIME} should stay within. */
    public static final Duration HAND_OVER_TARGET = Duration.ofSeconds(2);

    /** These also have totals by the hour, for charts of up to a month. */
    static final List<Metric> KEPT_BY_HOUR = List.of(HANDED_OVER, HAND_OVER_TIME);

    /** Which of a series' account and lane become labels. */
    enum Labels {
        ACCOUNT,
        LANE,
        ACCOUNT_AND_LANE,
        /** A request has no lane yet, so the series' lane holds the kind of work. */
        KIND
    }

    final String meterName;
    final Labels labels;
    /** The label for a series' detail, or empty if the metric has no detail. */
    final String detailLabel;

    Metric(String meterName, Labels labels, String detailLabel) {
        this.meterName = "barid." + meterName;
        this.labels = labels;
        this.detailLabel = detailLabel;
    }
}
