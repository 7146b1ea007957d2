package dev.barid.ingress.file.audience;

import static java.util.stream.Collectors.toSet;

import dev.barid.audience.SecretColumnStore;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.FailureIsolation;
import dev.barid.tabular.model.Column;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Wipes an audience's secret columns once they are sent. A keyed hash stays, to detect a repeated file. */
@Component
public class SecretColumns {
    /** No column's key has this character, so a hash's key cannot collide with a column's. */
    private static final String HASH_PREFIX = "#";

    private final SecretColumnStore store;
    private final TypeSnapshotStore snapshots;
    private final FieldEncryptor encryptor;
    private final ThrottledLog failureLog;

    SecretColumns(
            SecretColumnStore store, TypeSnapshotStore snapshots, FieldEncryptor encryptor, ThrottledLog failureLog) {
        this.store = store;
        this.snapshots = snapshots;
        this.encryptor = encryptor;
        this.failureLog = failureLog;
    }

    public void wipeUsed() {
        FailureIsolation.each(
                store.toWipe(),
                campaign -> {
                    ParamSpecs specs = snapshots.of(campaign.header()).params();
                    store.wipe(campaign, secretsOf(specs), member -> withoutSecrets(member, specs));
                },
                (campaign, failure) -> failureLog.report("Wiping an audience's secret columns", failure));
    }

    private AudienceMember withoutSecrets(AudienceMember member, ParamSpecs specs) {
        var columns = new HashMap<>(member.columns().values());
        hashesOf(member, specs).forEach((name, hash) -> columns.put(HASH_PREFIX + name, hash));
        secretsOf(specs).forEach(name -> columns.remove(Column.normalize(name)));
        return member.withColumns(new Params(columns));
    }

    /** Returns a hash for each secret parameter, which is the same before and after the member is wiped. */
    Map<String, Object> hashesOf(AudienceMember member, ParamSpecs specs) {
        var hashes = new HashMap<String, Object>();
        secretsOf(specs)
                .forEach(name -> Optional.ofNullable(member.columns().values().get(HASH_PREFIX + name))
                        .ifPresent(hash -> hashes.put(name, hash)));
        specs.secretOf(specs.readColumns(member.columns(), checkedElsewhere -> {}))
                .values()
                .forEach((name, value) ->
                        hashes.put(name, encryptor.fingerprint(RecentRows.canonical(value.toString()))));
        return hashes;
    }

    private static Set<String> secretsOf(ParamSpecs specs) {
        return specs.byName().entrySet().stream()
                .filter(param -> param.getValue().secret())
                .map(Map.Entry::getKey)
                .collect(toSet());
    }
}
