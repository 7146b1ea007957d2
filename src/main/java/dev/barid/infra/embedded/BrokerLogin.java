package dev.barid.infra.embedded;

import dev.barid.infra.Secret;
import org.jspecify.annotations.Nullable;

public record BrokerLogin(String url, @Nullable String user, Secret password) {}
