package dev.barid.console.pages.catalog;

import static java.util.stream.Collectors.joining;

import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRouter;
import dev.barid.operations.ReloadOperation;
import dev.barid.operations.Reloader;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The catalog page's reload button. A faulty edit is shown as a page of its faults. */
@Component
class ReloadForm implements ConsolePage {

    private final ReloadOperation reload;

    ReloadForm(ReloadOperation reload) {
        this.reload = reload;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.post("/reload", request -> {
            Reloader.Outcome outcome = reload.run(request.user());
            return request.redirect(
                    "/catalog",
                    Stream.concat(Stream.of("Reloaded this node: " + outcome.inWords()), outcome.warnings().stream())
                            .collect(joining(". ", "", ".")));
        });
    }
}
