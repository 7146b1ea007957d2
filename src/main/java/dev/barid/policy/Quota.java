package dev.barid.policy;

import dev.barid.infra.input.Rate;

/**
 * A limit on the messages under one key in a sliding window. A frequency cap is a quota, and so is a dedupe window,
 * with a limit of one.
 */
public record Quota(String key, Rate rate, SuppressionReason reasonWhenExceeded) {}
