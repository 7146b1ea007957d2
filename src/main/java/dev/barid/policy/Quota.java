package dev.barid.policy;

import dev.barid.infra.input.Rate;

/** A limit on the messages under one key in a sliding window: a frequency cap, or a dedupe window (limit 1). */
public record Quota(String key, Rate rate, SuppressionReason reasonWhenExceeded) {}
