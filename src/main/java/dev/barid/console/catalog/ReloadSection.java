package dev.barid.console.catalog;

import static java.util.stream.Collectors.joining;

import dev.barid.api.Reloader;
import dev.barid.console.Routes;
import dev.barid.console.Section;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The catalog page's button. A faulty edit is shown as a page of its faults. */
@Component
class ReloadSection implements Section {

    private final Reloader reloader;

    ReloadSection(Reloader reloader) {
        this.reloader = reloader;
    }

    @Override
    public void addTo(Routes routes) {
        routes.post("/reload", visit -> {
            Reloader.Outcome outcome = reloader.reload(visit.operator().user());
            return visit.goTo(
                    "/catalog",
                    Stream.concat(Stream.of("Reloaded this node: " + outcome.inWords()), outcome.warnings().stream())
                            .collect(joining(". ", "", ".")));
        });
    }
}
