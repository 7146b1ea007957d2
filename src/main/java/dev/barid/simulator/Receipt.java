package dev.barid.simulator;

import java.net.URI;
import java.util.Map;

/** One report to the sender, ready to post, with its vendor's rules for trying again. */
record Receipt(URI url, Map<String, String> headers, String body, ReceiptRetries retries) {}
