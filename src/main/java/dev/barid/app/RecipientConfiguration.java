package dev.barid.app;

import dev.barid.app.settings.Settings;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.ingress.file.drop.DropSettings;
import dev.barid.recipient.consent.SignedLinks;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What recipients' links and dropped files take from the settings. */
@Configuration(proxyBeanMethods = false)
class RecipientConfiguration {
    @Bean
    SignedLinks links(Settings settings, FieldEncryptor encryptor) {
        return new SignedLinks(settings.publicUrl(), encryptor);
    }

    @Bean
    DropSettings dropSettings(Settings settings) {
        return settings.drops();
    }
}
