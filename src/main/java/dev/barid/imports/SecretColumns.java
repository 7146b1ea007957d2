package dev.barid.imports;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.ParamSpecs;
import dev.barid.catalog.Params;
import dev.barid.dispatch.Isolation;
import dev.barid.notification.Editions;
import dev.barid.notification.Member;
import dev.barid.notification.audience.UsedAudiences;
import dev.barid.platform.Vault;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.table.Column;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Wipes an audience's secret columns once they have been sent. A keyed hash stays, to tell when a file is dropped again. */
@Component
public class SecretColumns {
    /** No column's key has such a character. */
    private static final String HASH_OF = "#";

    private final UsedAudiences audiences;
    private final Editions editions;
    private final Vault vault;
    private final Trouble trouble;

    SecretColumns(UsedAudiences audiences, Editions editions, Vault vault, Trouble trouble) {
        this.audiences = audiences;
        this.editions = editions;
        this.vault = vault;
        this.trouble = trouble;
    }

    public void wipeUsed() {
        Isolation.each(
                audiences.toWipe(),
                use -> {
                    ParamSpecs specs = editions.of(use.origin()).params();
                    audiences.wipe(use, secretsOf(specs), member -> withoutSecrets(member, specs));
                },
                (use, failure) -> trouble.report("Wiping an audience's secret columns", failure));
    }

    private Member withoutSecrets(Member member, ParamSpecs specs) {
        var columns = new HashMap<>(member.columns().values());
        hashesOf(member, specs).forEach((name, hash) -> columns.put(HASH_OF + name, hash));
        secretsOf(specs).forEach(name -> columns.remove(Column.plain(name)));
        return member.withColumns(new Params(columns));
    }

    /** By parameter. They are the same before and after the member is wiped. */
    Map<String, Object> hashesOf(Member member, ParamSpecs specs) {
        var hashes = new HashMap<String, Object>();
        secretsOf(specs)
                .forEach(name -> Optional.ofNullable(member.columns().values().get(HASH_OF + name))
                        .ifPresent(hash -> hashes.put(name, hash)));
        specs.secretOf(specs.pick(member.columns(), checkedElsewhere -> {}))
                .values()
                .forEach((name, value) ->
                        hashes.put(name, vault.fingerprint(RecentRows.howeverSaved(value.toString()))));
        return hashes;
    }

    private static Set<String> secretsOf(ParamSpecs specs) {
        return specs.byName().entrySet().stream()
                .filter(param -> param.getValue().secret())
                .map(Map.Entry::getKey)
                .collect(toSet());
    }
}
