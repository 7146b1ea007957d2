package dev.barid.provider.spi.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.ProviderLoader;
import dev.barid.tabular.model.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CarrierCodesTest {
    static Stream<Named<TrackingProvider>> providers() {
        return ProviderLoader.builtIn().stream()
                .filter(TrackingProvider.class::isInstance)
                .map(provider -> Named.of(provider.kind(), (TrackingProvider) provider));
    }

    @ParameterizedTest
    @MethodSource("providers")
    void everyNameIsDistinctAndEveryCodeHasItsProvidersForm(TrackingProvider provider) {
        assertThat(provider.carriers())
                .extracting(entry -> Column.normalize(entry.getKey()))
                .doesNotHaveDuplicates();
        assertThat(provider.carriers())
                .allSatisfy(entry -> assertThat(entry.getValue()).matches(provider.carrierCodePattern()));
    }

    /** The table of carriers has a column for each kind. */
    @ParameterizedTest
    @MethodSource("providers")
    void theManualListsEveryCarrierAndNoOther(TrackingProvider provider) throws IOException {
        List<List<String>> table = Files.readAllLines(Path.of("docs", "tracking-providers.md")).stream()
                .dropWhile(line -> !line.startsWith("| Name |"))
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> List.of(
                        line.toLowerCase(Locale.ROOT).replaceAll("[` ]", "").split("\\|", -1)))
                .toList();
        int column = table.get(0).indexOf(provider.kind());

        assertThat(table.subList(2, table.size()))
                .filteredOn(row -> !row.get(column).isEmpty())
                .map(row -> Map.entry(row.get(1), row.get(column)))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(provider.carriers());
    }

    @ParameterizedTest
    @CsvSource({
        "dhl-paket, DHL Paket",
        "jt-express-ph, J&T Express PH",
        "fedex, FedEx",
        "our-courier, Our Courier",
        "100123,"
    })
    void aCarrierIsWrittenAsItsCustomersKnowIt(String name, String title) {
        assertThat(CarrierTitles.of(name)).isEqualTo(title);
    }
}
