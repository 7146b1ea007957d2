package dev.barid.provider.vonage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Accounts;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.testing.TestHome;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VonageSettingsTest {
    private static final String SIGNATURE_SECRET = "s".repeat(32);
    private static final String WITHOUT_LOGIN =
            "kind: vonage\nfrom: Acme\nsignature_secret: " + SIGNATURE_SECRET + "\n";
    private static final String BASIC = WITHOUT_LOGIN + "api_key: abcd1234\napi_secret: hush\n";
    private static final String PEM = TestKeys.pem(TestKeys.APPLICATION.getPrivate());

    @TempDir
    Path folder;

    @Test
    void eitherLoginIsEnough() {
        assertThat(faultsIn(BASIC)).isEmpty();
        assertThat(faultsIn(WITHOUT_LOGIN + TestKeys.applicationLogin(PEM))).isEmpty();
    }

    @Test
    void aPrivateKeyMayBeOneLineWithItsBreaksSpelledOut() {
        assertThat(faultsIn(WITHOUT_LOGIN + TestKeys.applicationLogin(PEM.replace("\n", "\\n"))))
                .isEmpty();
    }

    @Test
    void twoLoginsAreOneTooMany() {
        assertThat(faultsIn(BASIC + TestKeys.applicationLogin(PEM)))
                .containsExactly("api_secret: cannot be given together with application_id or private_key");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            api_key          | is required
            api_secret       | is required, unless application_id and private_key are given
            signature_secret | is required
            """)
    void aMissingKeyIsNamed(String key, String reason) {
        assertThat(faultsIn(BASIC.replace(key, "# " + key))).containsExactly(key + ": " + reason);
    }

    @Test
    void anApplicationNeedsAnIdAndAKey() {
        assertThat(faultsIn(WITHOUT_LOGIN + "application_id: shop\n"))
                .containsExactly("application_id: must be a UUID", "private_key: is required");
        assertThat(faultsIn(WITHOUT_LOGIN + "private_key: |\n" + PEM.indent(2)))
                .containsExactly("application_id: is required");
    }

    @Test
    void aSignatureSecretTooShortForHs256IsRefusedAtTheStart() {
        assertThat(faultsIn(BASIC.replace(SIGNATURE_SECRET, "s".repeat(31))))
                .containsExactly("signature_secret: must be at least 32 characters; it is not the API secret");
    }

    @Test
    void aKeyThatCannotSignRs256IsRefusedAtTheStart() {
        assertThat(List.of(TestKeys.generate("RSA", 1024), TestKeys.generate("EC", 256)))
                .allSatisfy(pair -> assertThat(
                                faultsIn(WITHOUT_LOGIN + TestKeys.applicationLogin(TestKeys.pem(pair.getPrivate()))))
                        .containsExactly("private_key: must be an RSA key of at least 2048 bits"));
    }

    @Test
    void whatIsNoPrivateKeyIsRefusedWithoutBeingQuoted() {
        assertThat(List.of(
                        "private.key",
                        "",
                        PEM.replace("\n", " "),
                        PEM.replaceFirst("\nMII.*", ""),
                        TestKeys.pem(TestKeys.APPLICATION.getPublic())))
                .allSatisfy(
                        text -> assertThat(faultsIn(WITHOUT_LOGIN + TestKeys.applicationLogin(text)))
                                .containsExactly(
                                        "private_key: must be the text of an unencrypted PEM private key, with its line breaks"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"TwelveLetter", "+12345", "+44 7700 900000", "00447700900000", "A+B"})
    void aSenderIsANumberAShortCodeOrAShortName(String from) {
        assertThat(faultsIn(BASIC.replace("Acme", from)))
                .singleElement()
                .asString()
                .startsWith("from: must be a number");
    }

    private List<String> faultsIn(String file) {
        ConfigFiles files =
                TestHome.in(folder).with("providers/vonage.yaml", file).files();
        Accounts.read(files, Set.of());
        return files.faults().stream().map(line -> line.split(": ", 2)[1]).toList();
    }
}
