package dev.barid.policy;

import dev.barid.infra.input.Rate;

/** No span of the rate's window holds more messages under this key than its limit. A duplicate is one over a limit of one. */
public record Quota(String key, Rate rate, SuppressionReason reasonWhenExceeded) {}
