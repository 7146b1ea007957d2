package dev.barid.infra.metrics;

import java.time.Duration;

/** What the hub counts, and what Prometheus calls it. */
public enum Metric {
    /** Requests to send or to register, by how they were answered. */
    INTAKE_REQUESTS("intake.requests", Labels.KIND, "outcome"),
    /** From when a request came until it was stored and answered. */
    ACCEPTANCE_TIME("acceptance", Labels.KIND, ""),
    /** Requests to a provider, by how they ended. */
    CALLS("calls", Labels.ACCOUNT_AND_LANE, "outcome"),
    /** Work that joined a lane's backlog. A campaign's deliveries are not counted, as all of them wait from its start. */
    ARRIVED("arrived", Labels.LANE, ""),
    /** Deliveries, callbacks and records in the calls that a provider took or refused for good. */
    HANDED_OVER("handed.over", Labels.ACCOUNT_AND_LANE, ""),
    /** From when a message was asked for until the call that the provider took left. */
    HAND_OVER_TIME("hand.over", Labels.ACCOUNT_AND_LANE, ""),
    /** Deliveries that entered a state, other than on their way to a call. */
    DELIVERIES("deliveries", Labels.ACCOUNT_AND_LANE, "state"),
    /** Why deliveries were not sent, failed or are unknown. */
    DELIVERY_REASONS("delivery.reasons", Labels.LANE, "reason"),
    /** Signed events with a status that the hub does not know, or that match nothing that it sent. */
    UNMAPPED_RECEIPTS("unmapped.receipts", Labels.ACCOUNT, "why"),
    /** Receipts that came after one that outranks them, and so changed nothing. */
    REFUSED_REGRESSIONS("refused.regressions", Labels.ACCOUNT, ""),
    /** Records of registrations, by how each ended. */
    PARCEL_RECORDS("parcel.records", Labels.ACCOUNT_AND_LANE, "outcome"),
    /** Snapshots, by whether they were news. */
    PARCEL_UPDATES("parcel.updates", Labels.ACCOUNT, "outcome"),
    TIME_TO_REGISTER("parcel.registration", Labels.ACCOUNT_AND_LANE, ""),
    /** From a push's arrival until it is folded. */
    WEBHOOK_LAG("parcel.webhook.lag", Labels.ACCOUNT, ""),
    /** From a carrier's scan until the hub knows of it. */
    SCAN_AGE("parcel.scan.age", Labels.ACCOUNT, "");

    /** What a transactional message's {@link #HAND_OVER_TIME} should stay within. */
    public static final Duration HAND_OVER_TARGET = Duration.ofSeconds(2);

    /** Which of a series' account and lane apply. */
    enum Labels {
        ACCOUNT,
        LANE,
        ACCOUNT_AND_LANE,
        /** A request has no lane yet, and its kind of work stands in that place. */
        KIND
    }

    final String meterName;
    final Labels labels;
    /** Empty where it has no detail. */
    final String detailLabel;

    Metric(String meterName, Labels labels, String detailLabel) {
        this.meterName = "barid." + meterName;
        this.labels = labels;
        this.detailLabel = detailLabel;
    }
}
