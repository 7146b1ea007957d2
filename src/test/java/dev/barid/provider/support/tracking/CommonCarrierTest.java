package dev.barid.provider.support.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.aftership.AfterShipProvider;
import dev.barid.provider.track17.Track17Provider;
import dev.barid.tabular.model.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommonCarrierTest {
    @Test
    void everyNameIsDistinctAndEveryCodeHasItsProvidersForm() {
        assertThat(List.of(new Track17Provider(), new AfterShipProvider())).allSatisfy(provider -> {
            assertThat(provider.carriers())
                    .extracting(entry -> Column.normalize(entry.getKey()))
                    .doesNotHaveDuplicates();
            assertThat(provider.carriers())
                    .allSatisfy(entry -> assertThat(entry.getValue()).matches(provider.carrierCodePattern()));
        });
    }

    @Test
    void theManualListsEveryCarrier() throws IOException {
        assertThat(Files.readAllLines(Path.of("docs", "tracking-providers.md")))
                .containsAll(
                        CommonCarrier.codesByName(carrier -> carrier.at17Track() + "` | `" + carrier.atAfterShip())
                                .stream()
                                .map(row -> "| `" + row.getKey() + "` | `" + row.getValue() + "` |")
                                .toList());
    }
}
