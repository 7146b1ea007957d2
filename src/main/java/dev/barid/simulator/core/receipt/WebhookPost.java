package dev.barid.simulator.core.receipt;

import java.net.URI;
import java.util.Map;

/** One report to the sender, ready to post, with its vendor's rules for trying again. */
public record WebhookPost(URI url, Map<String, String> headers, String body, WebhookRetries retries) {}
