package dev.barid.operations;

import dev.barid.account.health.Pause;
import dev.barid.catalog.TrafficClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The work of a tenant, of a class, or of one tenant's class. A null stands for all. */
public record WorkScope(@Nullable String tenant, @Nullable TrafficClass trafficClass) {

    /** For example, "bulk work of every tenant". */
    public String inWords() {
        return Objects.toString(trafficClass, "all") + " work of " + Objects.toString(tenant, "every tenant");
    }

    Pause.Scope toPauseScope() {
        if (tenant == null && trafficClass == null) {
            throw new IllegalStateException("A scope with no tenant and no class would be the whole hub.");
        }
        return new Pause.Scope(null, tenant, trafficClass);
    }
}
