package dev.barid.audience;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.notification.model.AudienceMember;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import tools.jackson.databind.util.RawValue;

/** Writes one audience as its members arrive, in bounded memory. */
public final class AudienceWriter {
    private static final int CHUNK_MEMBERS = 500;
    private static final int CHUNK_CHARACTERS = 500_000;

    /** For all zones together. Beyond this, chunks are written before they are full. */
    private static final int MAX_BUFFERED_CHARACTERS = 4_000_000;

    private static final class Zone {
        private int written;
        private int characters;
        private List<RawValue> buffered = new ArrayList<>();
    }

    private final Map<String, Zone> zones = new TreeMap<>();
    private final AudienceStore store;
    private final UUID id;
    private int bufferedCharacters;
    private int size;

    public AudienceWriter(AudienceStore store, String tenant, Instant now) {
        this.store = store;
        this.id = Ids.at(now);
        store.begin(id, tenant);
    }

    /** Goes on with an audience that another writer has {@linkplain #finish finished}, and that is not yet published. */
    public AudienceWriter(AudienceStore store, Audience soFar) {
        this.store = store;
        this.id = soFar.id();
        this.size = soFar.size();
        soFar.zones().forEach((name, written) -> zones.computeIfAbsent(name, any -> new Zone()).written = written);
    }

    public UUID id() {
        return id;
    }

    public int size() {
        return size;
    }

    /** @param zoneName see {@link Audience#zoneOf} */
    public void add(AudienceMember member, String zoneName) {
        Zone zone = zones.computeIfAbsent(zoneName, any -> new Zone());
        String json = Json.compactText(member);
        zone.buffered.add(new RawValue(json));
        size++;
        zone.characters += json.length();
        bufferedCharacters += json.length();
        if (bufferedCharacters > MAX_BUFFERED_CHARACTERS) {
            write(zones.keySet());
        } else if (zone.buffered.size() == CHUNK_MEMBERS || zone.characters > CHUNK_CHARACTERS) {
            write(List.of(zoneName));
        }
    }

    /** Writes the last chunks. The audience is deleted later, unless the caller publishes it. */
    public Audience finish(Collection<String> columns) {
        write(zones.keySet());
        var sizes = new TreeMap<String, Integer>();
        zones.forEach((name, zone) -> sizes.put(name, zone.written));
        return new Audience(id, Ids.timeOf(id), sizes, List.copyOf(columns), List.of());
    }

    public void discardUnlessPublished() {
        store.discardUnlessPublished(id);
    }

    private void write(Collection<String> names) {
        var chunks = new ArrayList<AudienceStore.Chunk>();
        for (String name : names) {
            Zone zone = requireNonNull(zones.get(name));
            if (!zone.buffered.isEmpty()) {
                chunks.add(new AudienceStore.Chunk(new AudienceOffset(id, name, zone.written), zone.buffered));
                zone.written += zone.buffered.size();
                bufferedCharacters -= zone.characters;
                zone.characters = 0;
                zone.buffered = new ArrayList<>();
            }
        }
        store.add(id, chunks);
    }
}
