package dev.barid.provider;

import dev.barid.platform.input.Field;
import java.util.Set;

/** A kind of provider: what {@code kind:} names in an account's file. */
public interface Vendor {

    String kind();

    Account account(String name, Field file, Set<String> tenants);
}
