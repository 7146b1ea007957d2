package dev.barid.ingress.file.drop;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is left of a dropped file once it has been read. */
class RefusedFilesTest extends DropFolderTestBase {
    private static final String CODES = "phone,code\n" + PHONE + ",C-493021\n";

    private void assertNothingReadable() throws IOException {
        try (Stream<Path> dropped = Files.walk(root);
                Stream<Path> temporary = Files.walk(hub.home.scratch())) {
            assertThat(Stream.concat(dropped, temporary).filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content().doesNotContain(PHONE, "C-493021"));
        }
    }

    private static String copyOf(Path file) throws IOException {
        return "/v1/imports/refused/" + resultOf(file).path("refused_file_id").asString();
    }

    private Api.Answer download(String caller, Path file) throws IOException {
        return hub.as(caller).unchecked("GET", copyOf(file), "");
    }

    @Test
    void aFileThatWasSentLeavesOnlyItsReportAndNoCopyOfItsSecrets() throws IOException {
        Path file = drop("shop/notifications/plain/codes.csv", CODES + "bad,C-1\n", "done");

        sentBy(file).await("DELIVERED");
        assertNothingReadable();
        assertThat(resultOf(file).has("refused_file_id")).isFalse();
    }

    @Test
    void aRefusedFileCanBeFetchedByItsSenderUntilSomeoneIsErased() throws IOException {
        String large = CODES + "+447400100001,x\n".repeat(100_000);
        Path file = drop("shop/notifications/plian/codes.csv", large, "failed");

        assertNothingReadable();
        assertThat(download("shop", file).text()).isEqualTo(large);
        assertThat(download("other", file).status()).isEqualTo(404);
        assertThat(download("reader", file).status()).isEqualTo(403);
        assertThat(download("nobody", file).status()).isEqualTo(401);

        hub.advance(Duration.ofSeconds(1));
        shop.given("POST", "/v1/erasures", "{'phone': '" + PHONE + "'}");
        eventually(() ->
                assertThat(hub.count("refused_file WHERE tenant = 'shop'")).isZero());
        assertThat(download("shop", file).status()).isEqualTo(404);
    }

    @Test
    void aFileWithRefusedRowsIsKeptSoThatTheyCanBeMended() throws IOException {
        String users = "user_id,phone\nu1," + PHONE + "\nu2,12\n";

        assertThat(download("shop", drop("shop/users/a.csv", users, "done")).text())
                .isEqualTo(users);
        assertNothingReadable();
    }

    @Test
    void whatAnEarlierVersionLeftIsDeletedOrKeptAsIfItHadJustBeenRead() throws IOException {
        String folder = "shop/notifications/plain/";
        write(folder + "done/a.csv.result.json", "{\"accepted\":1,\"rejected\":0}\n");
        write(folder + "done/a.csv", CODES);
        write(folder + "failed/b.csv.result.json", "{\"accepted\":0,\"error\":\"No row was taken.\"}\n");
        write(folder + "failed/b.csv", CODES);
        write("gone/users/done/c.csv", CODES);

        eventually(() -> {
            hub.bean(DropRetention.class).deleteStrayFiles();
            assertThat(List.of(folder + "done/a.csv", folder + "failed/b.csv", "gone/users/done/c.csv"))
                    .noneMatch(name -> Files.exists(root.resolve(name)));
        });

        assertNothingReadable();
        assertThat(resultOf(root.resolve(folder + "done/a.csv")).has("refused_file_id"))
                .isFalse();
        assertThat(download("shop", root.resolve(folder + "failed/b.csv")).text())
                .isEqualTo(CODES);
    }
}
