package dev.barid.provider.spi;

import dev.barid.account.Account;
import dev.barid.infra.input.Field;
import java.util.Set;

/** A kind of provider: what {@code kind:} names in an account's file. */
public interface Provider {

    String kind();

    default Account account(String name, Field file, Set<String> tenants) {
        return dev.barid.account.Accounts.readOne(name, file, this, tenants);
    }
}
