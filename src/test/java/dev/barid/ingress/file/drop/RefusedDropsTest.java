package dev.barid.ingress.file.drop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.ingress.file.audience.ImportResultStore;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefusedDropsTest extends DropFolderTestBase {
    @Test
    void aFileOfNotificationsThatIsRefusedWholeIsKeptForItsTenantsOperators() throws IOException {
        drop("shop/notifications/offer/headless.csv", "name,city\nSam,Leeds\n", "failed");
        drop("shop/notifications/offer/bad-rows.csv", "phone,first name\nnonsense,Sam\n", "failed");
        drop("shop/users/headless.csv", "", "failed");

        ImportResultStore imports = hub.bean(ImportResultStore.class);
        assertThat(imports.refused(List.of("shop"), 10))
                .extracting(result -> result.file() + " " + result.rejected() + " " + result.error())
                .satisfiesExactly(
                        newest -> assertThat(newest).isEqualTo("bad-rows.csv 1 No row was taken."),
                        oldest ->
                                assertThat(oldest).startsWith("headless.csv 0").contains("No header was found"));
        assertThat(imports.refused(List.of("other"), 10)).isEmpty();
    }
}
