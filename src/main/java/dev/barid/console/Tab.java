package dev.barid.console;

import dev.barid.api.auth.Operator;
import java.util.List;
import java.util.stream.Stream;

/** The tabs of the navigation bar, in their order. */
public enum Tab {
    OVERVIEW("Overview", "/console"),
    MESSAGES("Messages", "/console/messages"),
    PARCELS("Parcels", "/console/parcels"),
    SEARCH("Search", "/console/search"),
    CAMPAIGNS("Campaigns", "/console/campaigns"),
    REPORTS("Reports", "/console/reports"),
    ATTENTION("Needs attention", "/console/attention"),
    CATALOG("Catalog", "/console/catalog"),
    ACTIONS("Actions", "/console/actions"),
    HAWTIO("Hawtio", "/hawtio/"),
    /** For a page that belongs to no tab. */
    NONE("", "");

    private static final List<Tab> FOR_MARKETERS = List.of(CAMPAIGNS, REPORTS, CATALOG);

    record Link(String label, String path, boolean current) {}

    private final String label;
    private final String path;

    Tab(String label, String path) {
        this.label = label;
        this.path = path;
    }

    List<Link> navigationOf(Operator operator) {
        return Stream.of(values())
                .filter(tab -> tab != NONE)
                .filter(tab -> operator.role() != Operator.Role.CAMPAIGNS || FOR_MARKETERS.contains(tab))
                .map(tab -> new Link(tab.label, tab.path, tab == this))
                .toList();
    }
}
