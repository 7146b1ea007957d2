package dev.barid.infra.db;

import dev.barid.infra.Secret;
import org.jspecify.annotations.Nullable;

public record DatabaseLogin(String url, @Nullable String username, Secret password) {}
