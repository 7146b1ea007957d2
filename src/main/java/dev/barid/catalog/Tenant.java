package dev.barid.catalog;

import dev.barid.platform.input.Rate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.PatternMatchUtils;

/**
 * @param region for phone numbers written without a country code
 * @param smsCountries where its SMS may go; empty for anywhere
 * @param types patterns in which {@code *} stands for anything
 * @param intake how many requests of each class it may make
 */
public record Tenant(
        String name,
        ZoneId timeZone,
        @Nullable String region,
        Set<String> smsCountries,
        Map<String, String> vars,
        int weight,
        List<String> types,
        Map<TrafficClass, Rate> intake) {
    public boolean maySend(String type) {
        return types.stream().anyMatch(pattern -> PatternMatchUtils.simpleMatch(pattern, type));
    }
}
