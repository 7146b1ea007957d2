package dev.barid.cli;

import dev.barid.imports.drop.DropSettings;
import dev.barid.platform.Vault;
import dev.barid.recipient.consent.Links;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What recipients' links and dropped files take from the settings. */
@Configuration(proxyBeanMethods = false)
class RecipientConfiguration {
    @Bean
    Links links(Settings settings, Vault vault) {
        return new Links(settings.publicUrl(), vault);
    }

    @Bean
    DropSettings dropSettings(Settings settings) {
        return settings.drops();
    }
}
