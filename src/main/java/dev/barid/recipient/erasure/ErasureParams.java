package dev.barid.recipient.erasure;

import dev.barid.infra.db.SqlArrays;
import dev.barid.recipient.IdentityHasher;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/**
 * Erased people as a statement's arrays: {@code users} and {@code hashes}, and beside them {@code userBounds} and {@code
 * hashBounds}, the ids before which each erasure holds.
 */
public final class ErasureParams {
    private ErasureParams() {}

    public static Map<String, Object> of(List<ErasureBatch.Erasure> erasures, IdentityHasher hasher) {
        var params = new HashMap<String, Object>(columnsOf(erasures, ErasureTarget::userIds)
                .add("users", Map.Entry::getKey)
                .add("userBounds", Map.Entry::getValue));
        params.putAll(columnsOf(
                        erasures,
                        who -> who.addresses().stream()
                                .flatMap(address -> hasher.ofSpellings(address).stream())
                                .toList())
                .add("hashes", Map.Entry::getKey)
                .add("hashBounds", Map.Entry::getValue));
        return params;
    }

    private static SqlArrays<Map.Entry<String, UUID>> columnsOf(
            List<ErasureBatch.Erasure> erasures, Function<ErasureTarget, List<String>> names) {
        return SqlArrays.of(erasures.stream()
                .flatMap(erasure ->
                        names.apply(erasure.target()).stream().map(name -> Map.entry(name, erasure.before())))
                .toList());
    }
}
