package dev.barid.bench.rig;

/**
 * How a scenario's hub differs from the defaults.
 *
 * @param settings the text of {@code application.yaml}
 * @param tenantsWithCallbacks besides the two tenants that send
 */
public record HubSetup(BenchAccount account, String settings, int tenantsWithCallbacks) {
    public static HubSetup of(BenchAccount account) {
        return new HubSetup(account, "", 0);
    }
}
