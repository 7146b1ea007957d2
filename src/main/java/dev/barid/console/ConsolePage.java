package dev.barid.console;

/**
 * One or more pages or forms of the console. A new page is a bean of this type under {@code console.pages}, and a
 * template in the resource folder {@code console/}. Unless {@code ManagementSecurity} names its path, the roles admin
 * and support can read it, and only an admin can post to it.
 */
public interface ConsolePage {
    void addTo(ConsoleRouter routes);
}
