package dev.barid.notification;

import dev.barid.catalog.Params;
import java.util.List;

/**
 * What a notification holds until fan-out hands it to the deliveries.
 *
 * @param secrets the secret parameters that all share
 */
public record Addressees(List<Entry> entries, Params secrets) {
    public record Entry(Addressee addressee, Params secrets) {}
}
