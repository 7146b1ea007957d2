package dev.barid.app;

import dev.barid.app.settings.Settings;
import dev.barid.retention.RetentionSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class RetentionConfiguration {

    @Bean
    RetentionSettings retentionSettings(Settings settings) {
        return settings.retention();
    }
}
