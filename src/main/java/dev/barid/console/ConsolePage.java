package dev.barid.console;

/**
 * Some of the console's pages. A bean of this type is all that a new page needs, beside its template in {@code
 * console/} and perhaps a {@link Tab}. Unless {@code ManagementSecurity} names its path, an admin and support can read
 * it, and only an admin can post to it.
 */
public interface ConsolePage {
    void addTo(ConsoleRouter routes);
}
