package dev.barid.api.web;

import org.springframework.core.Ordered;

/** The order of the hub's own servlet filters. All run before Spring's request context and Spring Security. */
public final class FilterOrder {
    static final int METRICS = Ordered.HIGHEST_PRECEDENCE + 1;
    static final int BODY = METRICS + 1;
    static final int ROLES = BODY + 1;

    /** Authentication and the bulkheads. */
    public static final int ADMISSION = ROLES + 1;

    public static final int REST_ROUTES = ADMISSION + 1;

    private FilterOrder() {}
}
