package dev.barid.app;

import dev.barid.app.settings.Settings;
import dev.barid.catalog.CallbackSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class MonitoringConfiguration {
    @Bean
    @Nullable
    CallbackSettings alertReceiver(Settings settings) {
        return settings.alertWebhook();
    }
}
