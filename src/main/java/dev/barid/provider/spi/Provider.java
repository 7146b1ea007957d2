package dev.barid.provider.spi;

/**
 * A kind of provider, found by {@link java.util.ServiceLoader}. Implement {@code MessageProvider} or
 * {@code TrackingProvider}, in a public class with a public constructor that takes no arguments.
 */
public interface Provider {
    /** What {@code kind:} names in an account's file. */
    String kind();
}
