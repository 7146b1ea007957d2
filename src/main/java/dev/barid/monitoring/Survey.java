package dev.barid.monitoring;

import dev.barid.api.LanesAdmin.LaneView;
import dev.barid.api.ProvidersAdmin.ProviderView;
import dev.barid.dispatch.Lane;
import java.util.List;
import java.util.Set;

/**
 * How the installation stands, as one node finds it.
 *
 * @param waiting the lanes with work that is ready and that no operator holds back
 */
record Survey(List<LaneView> lanes, Set<Lane> waiting, List<ProviderView> accounts, int deadLetters) {
    /** Of each kind of work, so that a survey costs little however many there are. */
    static final int MOST_DEAD_LETTERS = 1_000;
}
