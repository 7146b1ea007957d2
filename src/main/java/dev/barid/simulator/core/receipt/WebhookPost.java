package dev.barid.simulator.core.receipt;

import java.net.URI;
import java.util.Map;

/** One signed POST to a customer's webhook, such as a receipt, with the provider's rules for retrying it. */
public record WebhookPost(URI url, Map<String, String> headers, String body, WebhookRetries retries) {}
