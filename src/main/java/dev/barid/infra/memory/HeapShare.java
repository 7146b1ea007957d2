package dev.barid.infra.memory;

/** How the heap is divided. Every budget and large cache takes its size from here, and so grows with the heap. */
public enum HeapShare {
    /** A port's connections, if each had a request under way. This includes streams and arriving bodies. */
    CONNECTIONS(2),
    /** Bodies that are still arriving, with their connections. */
    ARRIVING_BODIES(8),
    /** Complete bodies that wait for memory to be parsed in. The API and the webhooks each have this much. */
    WAITING_BODIES(16),
    /** Parsed requests from REST, the console, JMS and a home's own routes. */
    REQUESTS(5),
    /** Parsed webhooks. */
    WEBHOOKS(10),
    /** Stored parameters and recipients, while they are decrypted for fan-out or rendering. */
    DECRYPTED_CONTENT(5),
    /** Large messages and attachments on their way to a provider. Each class has this much. */
    CALLS(12),
    /** Each cache of what a notification's recipients share. */
    CACHE(24),
    INBOX_STREAMS(5);

    private final int divisor;

    HeapShare(int divisor) {
        this.divisor = divisor;
    }

    public long bytes() {
        return Runtime.getRuntime().maxMemory() / divisor;
    }
}
