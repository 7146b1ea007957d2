package dev.barid.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.BaridProcess;
import dev.barid.testing.Manual;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar loads its classes in a way of its own, which a plug-in's class loader must follow. */
class PluginIT {
    private static final String PAGE = "adding-a-provider.md";

    @Test
    void theManualsCommandsBuildAPlugInThatThePackagedJarLoads(@TempDir Path folder) throws IOException {
        Path home = folder.resolve("home");
        Files.createSymbolicLink(
                Files.createDirectories(folder.resolve("lib")).resolve("barid.jar"),
                Path.of("target/barid.jar").toAbsolutePath());
        Files.writeString(folder.resolve("AcmeProvider.java"), PluginJar.acmeSource());
        Map<String, String> variables = Map.of(
                "PREFIX",
                folder.toString(),
                "HUB",
                home.toString(),
                "ACME_API_KEY",
                "k1",
                "PATH",
                Path.of(System.getProperty("java.home"), "bin") + ":" + System.getenv("PATH"));
        try (var init = new BaridProcess(variables, "init", home.toString())) {
            assertThat(init.exitCode()).as(init::output).isZero();
        }
        TestHome.in(home).with("providers/acme.yaml", Manual.example(PAGE, "providers/acme.yaml"));

        try (var build = BaridProcess.inShell(variables, "cd \"$PREFIX\"\n" + Manual.example(PAGE, "acme-1.jar"))) {
            assertThat(build.exitCode()).as(build::output).isZero();
        }

        try (var check = new BaridProcess(variables, "check", "--home", home.toString())) {
            assertThat(check.exitCode()).as(check::output).isZero();
        }
    }
}
